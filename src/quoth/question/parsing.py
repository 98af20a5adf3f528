"""Find a question's question word, and the template that it starts."""

import re
from collections.abc import Sequence
from functools import cached_property

from quoth.language import Language
from quoth.question.analysis import QuestionType
from quoth.question.lexicon import get_lexicon
from quoth.question.rules import Rule, Template, cued, get_grammar
from quoth.question.wording import Wording

_AFTER_PREPOSITION = {
    QuestionType.QUEL_GN_VERBE: QuestionType.PREP_QUEL_GN,
    QuestionType.QUI_VERBE_GN: QuestionType.PREP_QUI,
    QuestionType.QUI_EST_GN: QuestionType.PREP_QUI,
}


class Parse:
    """A question matched against its language's rules. Positions count the words of its `wording`."""

    def __init__(self, question: str, language: Language) -> None:
        self.grammar = get_grammar(language)
        self.lexicon = get_lexicon(language)
        self.wording = Wording(question, language)
        self.words = self.wording.words
        self.start = 0  # past any "can you tell me"
        if preamble := self.first_match(self.grammar.preambles, 0):
            self.start = len(self.wording.covering(*preamble.span()))
        self.question_word = self._find_question_word()
        self.template, self._match = self._find_template()
        self.matched = self.wording.covering(*self._match.span())
        self.defined = self.group("term") or self.group("name")  # the words whose definition is asked for

    @cached_property
    def type(self) -> QuestionType:
        kind = QuestionType(self.template.type)
        if self.question_word and self.words[self.question_word - 1].key in self.grammar.prepositions:
            return _AFTER_PREPOSITION.get(kind, kind)
        return kind

    @cached_property
    def consumed(self) -> set[int]:
        """The words that only ask, and will not be found near the answer."""
        kept = [self.group(name) for name in self._match.re.groupindex]
        return {*range(self.start), *self.matched}.difference(*kept)

    def group(self, name: str) -> range:
        """The words in one of the template's named groups; none if it has no such group."""
        return self._group(self._match, name)

    def first_match(self, rules: Sequence[Rule], position: int) -> re.Match[str] | None:
        """The match of the first rule that fits the question from this word on."""
        keys = self.wording.keys
        line = " ".join(keys[position:]) if position else self.wording.line
        for rule in cued(rules, self.wording.vocabulary):
            match = rule.regex.match(line)
            if match and not (rule.needs_verb and self.lexicon.verbs.isdisjoint(keys[position + 2 :])):
                return match
        return None

    def key(self, position: int) -> str:
        """A word's key; empty past the end."""
        return self.words[position].key if position < len(self.words) else ""

    def is_joined(self, position: int) -> bool:
        """Whether a word continues the one before, as in "co-op" and "U.S."."""
        return self.wording.question[self.words[position].start - 1] in "-."

    def is_verb(self, position: int) -> bool:
        """A guess without a tagger, from the word's form and from the word before it."""
        lexicon, word = self.lexicon, self.words[position]
        before = self.key(position - 1) if position else ""
        if before in lexicon.determiners or (before and word.text.istitle()):
            return False
        return before in lexicon.before_verbs or lexicon.is_verb(word.key)

    def _find_question_word(self) -> int | None:
        """An opening matches the question up to its question word, inclusive."""
        if opening := self.first_match(self.grammar.openings, self.start):
            return self.start + opening[0].count(" ")
        for misspelling in self.grammar.misspellings:
            if opening := self.first_match([misspelling], self.start):
                position = self.start + opening[0].count(" ")
                self.wording.respell(position, misspelling.word)
                return position
        return None

    def _find_template(self) -> tuple[Template, re.Match[str]]:
        wording, position = self.wording, self.question_word
        start = wording.offset(self.start)
        word, offset = ("", start) if position is None else (wording.keys[position], wording.offset(position))
        for template in cued(self.grammar.templates[word], wording.vocabulary):
            match = template.regex.match(wording.line, start if template.from_start else offset)
            if match and self._groups_fit(match):
                return template, match
        raise AssertionError(f"the last template for {word!r} must match any question")

    def _groups_fit(self, match: re.Match[str]) -> bool:
        """A term to define holds no verb, a name is capitalised, and no verb follows the only one."""
        if not match.re.groupindex:
            return True
        if verb := self._group(match, "only_verb"):
            return self._is_only_verb(verb.start)
        names = [self.words[position] for position in self._group(match, "name")]
        is_name = not any(word.term and word.text.islower() for word in names)
        return is_name and not any(map(self.is_verb, self._group(match, "term")[1:]))

    def _is_only_verb(self, position: int) -> bool:
        """Tells "what controls the flow" and "what uses light" from "what controls were added"."""
        lexicon, key = self.lexicon, self.key(position)
        if self.key(position + 1) in lexicon.determiners:
            return True
        rest = range(position + 1, len(self.words))
        has_another = any(self.is_verb(other) or self.key(other) in lexicon.auxiliaries for other in rest)
        is_typed_noun = (noun := lexicon.noun(key)) and lexicon.answer_type(noun)  # "what states border Ohio"
        return lexicon.is_verb(key) and not is_typed_noun and not has_another

    def _group(self, match: re.Match[str], name: str) -> range:
        if name not in match.re.groupindex or match[name] is None:
            return range(0)
        return self.wording.covering(*match.span(name))
