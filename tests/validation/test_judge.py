"""What the default validation accepts and refuses, with the real reader."""

import pytest

import quoth

EMMA = "Emma was written by Jane Austen and published in 1815. Charles Dickens admired it, and reread it in 1840."
TRAIL = "The ridge trail is 2.5 km long and has two shelters. It opened in 1987. The valley trail is 14 km long."
LEASE = "The lease ends on 30 June 2031. The deposit is 27,500 euros. Notice must be given 3 years ahead."
OVEN = "Bake the loaf for 40 to 50 minutes. The dough must rest for at least 2 hours."
PETS = "Dogs are not allowed in the building. Cats are allowed in the building."
WHO = "The report was issued by the World Health Organization. The ministry rejected it."
SALES = "In 2019, the shop sold 400 bicycles. In 2020, the shop sold 650 bicycles."
CANDIDE = "Candide a été écrit par Voltaire et publié en 1759. Jean-Jacques Rousseau l'a critiqué en 1762."
SENTIER = "Le sentier mesure 2,5 km et compte deux refuges. Il a ouvert le 9 sept. 2023. La route mesure 14 km."
BAIL = "Le dépôt de garantie est de 27 500 euros. Le bail a été signé en 1987 par Marie Dupont."
CHIENS = "Les chiens ne sont pas autorisés dans l'immeuble. Les chats sont autorisés dans l'immeuble."
OMS = "Le rapport a été publié par l'Organisation mondiale de la santé. Le ministère l'a rejeté."
VENTES = "En 2019, le magasin a vendu 400 vélos. En 2020, le magasin a vendu 650 vélos."

# A text and a question, then the answers that are supported, contradicted and unsupported.
CASES = [
    (
        EMMA,
        "Who wrote Emma?",
        [
            "Jane Austen",
            "Austen",
            "jane austen",
            "J. Austen",
            "**Jane Austen** [1]",
            "Emma was written byJane Austen1.",
            "Emma was written by Jane Austen.",
            "The author of the novel is Jane Austen.",
            "It was penned by the novelist Jane Austen.",
            "According to the passage, Jane Austen wrote Emma, which came out in 1815.",
            "Jane Austen wrote Emma. It appeared in 1815, and Charles Dickens later praised the book.",
            "Jane Austen, not Charles Dickens.",
            "It was not Dickens but Austen.",
            "Sure! The answer is Jane Austen. Let me know if you need anything else.",
        ],
        [
            "Charles Dickens",
            "Mary Shelley",
            "Cassandra Austen",
            "Charles Dickens wrote Emma, and Jane Austen admired it.",
            "Emma was not written by Jane Austen.",
            "Jane Austen didn't write it.",
            "Not Jane Austen.",
            "Anyone but Austen",
        ],
        [
            "Jane Austen wrote Emma in 1822.",
            "Jane Austen wrote Emma in Bath.",
            "Jane Austen wrote it. It was edited by John Murray.",
            "Emma",
            "Someone wrote Emma.",
            "Who wrote Emma?",
            "I don't know.",
            "I'm sorry, but the passage does not say who wrote Emma.",
            "Yes.",
            "No",
            "?",
        ],
    ),
    (
        EMMA,
        "When was Emma published?",
        ["1815", "In 1815.", "Emma first came out in 1815.", "It was published in 1815 by Jane Austen."],
        ["1840", "1816", "It was not published in 1815."],
        ["23 December 1815", "December 1815", "before 1815", "after 1815"],
    ),
    (
        TRAIL,
        "How long is the ridge trail?",
        ["2.5 km", "2500 m", "2,500 metres", "about 1.6 miles", "It runs for two and a half kilometres."],
        ["14 km", "2.5 miles", "2.5 m", "25 km", "2.5 kg", "5 km"],
        ["more than 2.5 km"],
    ),
    (TRAIL, "How many shelters does the ridge trail have?", ["2", "two", "There are 2 shelters."], ["3", "14"], []),
    (TRAIL, "When did the ridge trail open?", ["1987", "in the 1980s"], ["1978"], ["3 May 1987"]),
    (EMMA, "Who painted Guernica?", [], [], ["Jane Austen", "Picasso"]),
    ("The rent is £900.", "How much is the rent?", ["900 pounds"], ["900 euros"], []),
    (TRAIL, "Who built the ridge trail?", [], [], ["the army", "valley", "1987"]),
    (
        LEASE,
        "When does the lease end?",
        ["2031-06-30", "June 30, 2031", "June 2031", "2031", "The lease expires on the 30th of June 2031."],
        ["30 July 2031", "3 June 2031"],
        ["30 June 2031 at 5 pm"],
    ),
    (LEASE, "How much is the deposit?", ["€27,500", "27500 EUR", "27,500"], ["500 euros", "$27,500", "27 euros"], []),
    (LEASE, "How far ahead must notice be given?", ["three years", "36 months"], ["3 months"], []),
    (
        OVEN,
        "How long should the loaf bake?",
        ["40-50 minutes", "between 40 and 50 minutes"],
        ["4050 minutes"],
        ["40 minutes"],
    ),
    (OVEN, "How long must the dough rest?", ["2 hours", "at least 120 minutes"], [], ["at most 2 hours"]),
    (PETS, "Which animals are allowed in the building?", ["Cats"], ["Dogs"], []),
    (PETS, "Which animals are not allowed in the building?", ["Dogs", "Dogs are not allowed."], ["Cats"], []),
    (
        WHO,
        "Who issued the report?",
        ["the WHO", "The World Health Organization (WHO)"],
        ["the WTO", "the ministry"],
        [],
    ),
    (
        "The report was issued by NASA.",
        "Who issued the report?",
        ["National Aeronautics and Space Administration"],
        [],
        [],
    ),
    ("The novel was written by Austen.", "Who wrote the novel?", ["Jane Austen"], [], []),
    ("The firm is based in West Virginia.", "Where is the firm based?", ["West Virginia"], ["Vermont"], []),
    ("The tool is written in C++.", "What is the tool written in?", ["C++"], ["C#"], []),
    (SALES, "How many bicycles did the shop sell in 2020?", ["650", "It sold 650 bikes in 2020."], ["400"], []),
    (SALES, "How many bicycles did the shop sell in 2021?", [], [], ["650", "400"]),
    ("The file is encoded in Latin1.", "What is the file encoded in?", ["It is in Latin1."], ["It is in Latin2."], []),
    (LEASE, "When does the lease end?", ["It ends on June 30, 20311."], ["It ends on June 30, 20321."], []),
    ("The dance needs three or more people.", "How many people does the dance need?", ["three or more"], ["two"], []),
    (EMMA, "Who wrote Emma, Dickens or Austen?", ["Austen", "Austen wrote it."], ["Dickens"], []),
    (PETS, "Are cats allowed in the building?", ["Yes.", "Yes, cats are allowed."], ["No."], ["Maybe.", "Yes and no."]),
    (PETS, "Are dogs allowed in the building?", ["No.", "Dogs are not allowed in the building."], ["Yes."], []),
    (PETS, "Are rabbits allowed in the building?", [], [], ["Yes.", "No."]),
    (EMMA, "Did Jane Austen write Emma?", ["Yes", "Yes, in 1815."], ["No"], ["Yes, in 1822."]),
    (EMMA, "Did Charles Dickens write Emma?", ["No", "No, Jane Austen did."], ["Yes"], []),
    (LEASE, "Does the lease end in 2030?", ["No."], ["Yes."], []),
    (
        CANDIDE,
        "Qui a écrit Candide ?",
        [
            "Voltaire",
            "C'est Voltaire qui a écrit Candide.",
            "L'auteur de ce conte est Voltaire.",
            "D'après le texte, Voltaire l'a rédigé, et il est paru en 1759.",
            "Voltaire, et non Rousseau.",
        ],
        ["Rousseau", "Diderot", "Ce n'est pas Voltaire.", "Voltaire n'a jamais écrit Candide."],
        ["Voltaire l'a écrit en 1750.", "Voltaire l'a écrit à Genève.", "Candide", "Je ne sais pas.", "Oui."],
    ),
    (SENTIER, "Combien mesure le sentier ?", ["2500 m", "Il fait 2,5 kilomètres."], ["14 km", "2,5 m", "5 km"], []),
    (SENTIER, "Combien de refuges compte le sentier ?", ["2", "Il y en a deux."], ["trois"], []),
    (
        SENTIER,
        "Quand le sentier a-t-il ouvert ?",
        ["2023-09-09", "le 9 septembre 2023", "en 2023"],
        ["le 9 octobre 2023"],
        [],
    ),
    (
        BAIL,
        "Quel est le montant du dépôt de garantie ?",
        ["27500 €"],
        ["500 euros", "27 500 dollars"],
        ["moins de 27 500 euros"],
    ),
    (BAIL, "Quand le bail a-t-il été signé ?", ["en 1987"], ["en 1988"], ["le 3 mai 1987"]),
    (BAIL, "Qui a signé le bail ?", ["Dupont", "Mme Dupont"], ["Pierre Dupont"], []),
    (OMS, "Qui a publié le rapport ?", ["l'OMS"], ["le ministère"], []),
    (VENTES, "Combien de vélos le magasin a-t-il vendus en 2019 ?", ["400"], ["650"], []),
    (VENTES, "Combien de vélos le magasin a-t-il vendus en 2021 ?", [], [], ["650"]),
    (CHIENS, "Les chiens sont-ils autorisés dans l'immeuble ?", ["Non."], ["Oui."], ["Peut-être."]),
    (CHIENS, "Les chats sont-ils autorisés dans l'immeuble ?", ["Oui."], ["Non."], []),
]
VERDICTS = ("supported", "contradicted", "unsupported")


@pytest.mark.parametrize(
    ("text", "question", "answer", "verdict"),
    [
        pytest.param(text, question, answer, verdict, id=f"{question} {answer}")
        for text, question, *lists in CASES
        for verdict, answers in zip(VERDICTS, lists, strict=True)
        for answer in answers
    ],
)
def test_verdict(text, question, answer, verdict):
    validation = quoth.validate(question, answer, [text])
    assert validation.verdict == verdict, validation.reason
    assert (validation.confidence >= 0.5) == (verdict == "supported")
    if verdict != "unsupported":
        assert validation.evidence
        assert (validation.correction is None) == (verdict == "supported")


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        (EMMA, "Who wrote Emma?", "Jane Austen or Charles Dickens"),
        (EMMA, "Who wrote Emma?", "Either Dickens or Austen."),
        (EMMA, "Who wrote Emma?", "Jane Austen and Charles Dickens"),
        (EMMA, "Who wrote Emma?", "Jane Austen, Charles Dickens"),
        (EMMA, "Who wrote Emma?", "Jane Austen wrote it. Or maybe it was Charles Dickens."),
        (EMMA, "Who wrote Emma?", "Jane Austen? No."),
        (EMMA, "Who wrote Emma?", "It is false that Jane Austen wrote Emma."),
        (EMMA, "Who wrote Emma?", "I don't know whether Jane Austen wrote it."),
        (EMMA, "Who wrote Emma?", EMMA.split(". ")[1]),
        (EMMA, "When was Emma published?", "1815 or 1840"),
        (EMMA, "When was Emma published?", "1815 or 1816"),
        (EMMA, "When was Emma published?", "1815/1840"),
        (EMMA, "When was Emma published?", "1815-1840"),
        (EMMA, "When was Emma published?", "between 1810 and 1820"),
        (EMMA, "When was Emma published?", "Probably in 1815, though it could have been 1840."),
        (TRAIL, "How long is the ridge trail?", "2.5 km or 14 km"),
        (TRAIL, "How long is the ridge trail?", "2.5 or 14 km"),
        ("The company car is a blue van.", "What is the company car?", "a red van"),
        (TRAIL, "How long is the ridge trail?", "2.5 to 14 km"),
        (PETS, "Which animals are allowed in the building?", "Cats or dogs"),
        (PETS, "Which animals are allowed in the building?", "Cats and dogs"),
        ("The firm is based in West Virginia.", "Where is the firm based?", "Virginia"),
        ("The probe cooled to -5 °C.", "What did the probe cool to?", "5 °C"),
        (CANDIDE, "Qui a écrit Candide ?", "Voltaire ou Rousseau"),
        (CANDIDE, "Quand Candide a-t-il été publié ?", "Soit en 1759, soit en 1762."),
        (CANDIDE, "Quand Candide a-t-il été publié ?", "En 1759, ou peut-être en 1762."),
        (CANDIDE, "Quand Candide a-t-il été publié ?", "entre 1759 et 1762"),
        (CHIENS, "Quels animaux sont autorisés dans l'immeuble ?", "les chiens"),
    ],
)
def test_hedged_or_twisted_answers_are_not_supported(text, question, answer):
    assert quoth.validate(question, answer, [text]).verdict != "supported"


@pytest.mark.parametrize("answer", ["Ann Lee and Tom Ford", "Tom Ford and Ann Lee founded it."])
def test_a_list_in_the_text_is_no_hedge(answer):
    text = "The firm was founded by Ann Lee and Tom Ford in Leeds."
    assert quoth.validate("Who founded the firm?", answer, [text]).verdict == "supported"


def test_a_list_may_name_a_person_by_surname():
    text = "Ann Lee studied law. The firm was founded by Tom Ford, Lee and Eva Stone."
    assert quoth.validate("Who founded the firm?", "Ann Lee, Tom Ford and Eva Stone", [text]).verdict == "supported"


def test_evidence_points_at_the_answer_as_the_document_writes_it():
    (evidence,) = quoth.validate("How long is the ridge trail?", "It is 2500 m long.", [EMMA, TRAIL]).evidence
    assert (evidence.doc, TRAIL[evidence.start : evidence.end]) == ("1", "2.5 km")


def test_the_correction_is_the_documents_own_answer():
    assert quoth.validate("Who wrote Emma?", "Dickens", [EMMA]).correction.text == "Jane Austen"


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("How many bicycles did the shop sell in 2020?", "The shop sold 650 bicycles."),
        ("Combien de vélos le magasin a-t-il vendus en 2020 ?", "Le magasin a vendu 650 vélos."),
    ],
)
@pytest.mark.parametrize(("date", "verdict"), [("2020-12-31", "supported"), ("2017-12-31", "unsupported")])
def test_an_undated_passage_takes_its_documents_date(question, text, date, verdict):
    assert quoth.validate(question, "650", [{"id": "report", "text": text, "date": date}]).verdict == verdict


def test_an_index_is_searched_with_the_answers_words_too():
    docs = quoth.Collection()
    docs.add({"id": f"n{n}", "text": f"The harbour bridge design was debated at meeting {n}."} for n in range(30))
    docs.add([{"id": "it", "text": "After a long and bitter contest, Ola Brekke designed the bridge, her last work."}])
    validation = docs.validate("Who designed the harbour bridge?", "Ola Brekke")
    assert validation.evidence[0].doc == "it"


def test_no_documents_support_nothing():
    assert quoth.validate("Who wrote Emma?", "Austen", []).verdict == "unsupported"


@pytest.mark.parametrize(
    ("answer", "options", "message"),
    [
        ("", {}, "the answer is empty"),
        (None, {}, "must be a string"),
        ("x" * 5001, {}, "limit is 5,000"),
        ("Austen", {"system": "multitext"}, "multitext system cannot validate"),
        ("Austen", {"every_strategy": True}, "option of the prodicos system"),
    ],
    ids=range(5),
)
def test_bad_input(answer, options, message):
    with pytest.raises(quoth.InputError, match=message):
        quoth.validate("Who wrote Emma?", answer, [EMMA], **options)
