"""Where the reader is spent, with the real model."""

from quoth.extract.cascade import Patience, Stage, read_windows
from quoth.formats import document_from_record
from quoth.index.cutting import cut_passages
from quoth.reader import load_reader
from quoth.retrieve.windows import Window

HASTY = Patience(skim=Stage(0.1, 5), read=Stage(0.2, 3))
CAREFUL = HASTY._replace(reread=Stage(0.1, 2), sure=0.5)
STORY = (
    "Ada Marsh came to Hull in 1901 and set up an office by the docks. She designed the footbridge a year later. "
    "It was opened in May. Crowds came from the whole county to walk across it."
)


def windows_of(text, chances):
    (passage,) = cut_passages(document_from_record({"id": "story", "text": text}))
    return [Window(passage, range(number, number + 1), chance) for number, chance in chances.items()]


def read(question, windows, patience):
    return read_windows(load_reader(), question, windows, patience)


def test_a_sure_answer_costs_one_window():
    (look,) = read("Who came to Hull in 1901?", windows_of(STORY, {0: 0.8, 1: 0.1, 2: 0.1}), CAREFUL)
    assert (look.mentions[0].text, look.is_second) == ("Ada Marsh", False)


def test_the_search_goes_on_past_a_window_that_does_not_answer():
    looks = read("Who came to Hull in 1901?", windows_of(STORY, {2: 0.7, 0: 0.3}), HASTY)
    assert max(looks, key=lambda look: look.weight).mentions[0].text == "Ada Marsh"


def test_doubt_is_settled_by_the_paragraph_which_replaces_its_windows():
    question, windows = "Who designed the footbridge?", windows_of(STORY, {2: 0.5, 3: 0.25})
    assert all("Ada" not in look.window.text for look in read(question, windows, HASTY))
    (look,) = read(question, windows, CAREFUL)
    assert (look.mentions[0].text, look.window.text, look.window.chance) == ("Ada Marsh", STORY, 0.75)


def test_a_paragraph_too_dense_to_be_read_whole_does_not_replace_its_window():
    text = f"Codes {'x=1;y=2; ' * 40}end. More {'a=3;b=4; ' * 40}end. It was opened in May."
    (look,) = read("Who designed the footbridge?", windows_of(text, {2: 1.0}), CAREFUL)
    assert look.window.text == "It was opened in May."


def test_widening_takes_the_nearest_sentences_that_fit():
    (window,) = windows_of(STORY, {2: 1.0})
    assert [window.widened(length).sentences for length in (10, 70, 120, 900)] == [
        range(2, 3),
        range(1, 3),
        range(1, 4),
        range(4),
    ]
