"""Answers as an assistant words them: a paraphrase passes, and one wrong thing in it does not."""

import pytest

import quoth

CARE = "Wipe the lens with a dry cotton cloth. The lamp is replaced every 18 months by a dealer."
LEAVE = """Staff get 24 days of leave, plus public holidays. Wages are paid on the 28th.
The pension fund is run by Nordlys.
The limit for hotels in Paris is £170 per night. The limit for hotels in Lille is £110 per night."""
TRADE = """Turnover was £5.1 million in 2024, up from £4.4 million in 2023.
Profit fell because of higher prices for steel."""
TOOL = """To undo the last change, run `shipit undo`. To list the changes, run `shipit log`. Settings are read from
/etc/shipit/main.conf. The default timeout is 40 seconds, and the --wait option changes it.
Undo came in version 2.4.1."""
BREAD = "Let the dough rest for 3 hours. The bread keeps for two days."
KIT = "In the lab you must wear goggles, a coat and boots."
LITIGE = "Tout litige est porté devant le tribunal administratif de Lyon. La caution est payée par le locataire."
PRET = "Le four sera financé par un emprunt auprès de la Banque Azur. La marge baisse en raison du prix du beurre."
DESK = "The desk is staffed from 8am to 6pm, Monday to Friday. The light turns amber at 600 ppm and red at 900 ppm."
CAKE = "This cake is for 8 people. It needs 300 g of flour. Beat in 5 eggs."
LEASE = "The lease runs for nine years from 1 April 2023. Signed in Leeds on 9 March 2023."
COVER = "The warranty lasts two years. Batteries are not included in the warranty. Schools may pay by cheque."

# A text and a question, the answers that are supported, and those that are not.
CASES = [
    (CARE, "How do I clean the lens?", ["Clean it with a dry cotton cloth."], ["Wipe it with a damp cotton cloth."]),
    (
        LEAVE,
        "How much leave do staff get?",
        ["Good question! Employees receive 24 days, in addition to public holidays."],
        ["Staff get 24 days, including public holidays."],
    ),
    (
        LEAVE,
        "When are wages paid?",
        ["On the 28th. In addition, the pension fund is managed by Nordlys."],
        ["On the 28th. The pension fund is run by Lille."],
    ),
    (LEAVE, "What is the limit for hotels in Paris?", ["It is £170 per night."], ["It is £110 per night."]),
    (TRADE, "What was the turnover in 2024?", ["£5.1m, up from £4.4m."], ["£5.1m, down from £4.4m."]),
    (
        TRADE,
        "Why did profit fall?",
        ["It dropped because of higher prices for steel."],
        ["Because of higher prices for copper.", "Because of lower prices for steel.", "Because of higher wages."],
    ),
    (
        TOOL,
        "How do I undo the last change?",
        ["Run `shipit undo`.", "Run the following command:\n```sh\nshipit undo\n```"],
        ["Run `shipit log`.", "Run `shipit revert`."],
    ),
    (TOOL, "Where are settings read from?", ["From `/etc/shipit/main.conf`."], ["From /etc/shipit/user.conf"]),
    (TOOL, "What is the default timeout?", ["40 seconds; --wait changes it."], ["40 seconds; --delay changes it."]),
    (TOOL, "Which version added undo?", ["Version 2.4.1"], ["Version 2.4.10", "Version 4.2.1"]),
    (BREAD, "How long must the dough rest?", ["It must rest for three hours."], ["It must rest for two days."]),
    (KIT, "What must I wear in the lab?", ["Goggles, a coat and boots."], ["Goggles, a helmet and boots."]),
    (
        COVER,
        "Does the warranty cover batteries?",
        ["No, batteries are not included."],
        ["Yes, batteries are included."],
    ),
    (COVER, "Can charities pay by cheque?", [], ["Yes, schools may pay by cheque."]),
    (DESK, "When is the desk staffed?", ["Monday to Friday, 8am to 6pm"], ["Monday through Saturday, 8am to 6pm"]),
    (
        DESK,
        "When does the light turn red?",
        ["At 900 ppm, and amber at 600 ppm."],
        ["At 900 ppm, and green at 600 ppm."],
    ),
    (CAKE, "How much flour is needed?", ["300 g for 8 people"], ["300 g for 5 people"]),
    (
        LEASE,
        "How long is the lease?",
        ["Nine years, starting on 1 April 2023."],
        ["Nine years, starting on 9 March 2023."],
    ),
    ("Ann Lee became the 12th mayor in 1990.", "Who was the twelfth mayor?", ["Ann Lee"], []),
    ("Ann Lee became the 12th mayor in 1990.", "Who was the 14th mayor?", [], ["Ann Lee"]),
    ("Tier 2 tickets are answered within 4 hours.", "How fast are tier 1 tickets answered?", [], ["4 hours"]),
    ("The noise came from a loose ribbon cable.", "What caused the noise?", [], ["A loose USB cable."]),
    ("To restart, hold the red button.", "How do I restart?", ["Press and hold the red button."], []),
    ("The unit price is £3.", "What is the unit price?", ["£3"], ["£3 including VAT"]),
    (
        LITIGE,
        "Quel tribunal juge les litiges ?",
        ["C'est le tribunal administratif de Lyon."],
        ["C'est le tribunal judiciaire de Lyon."],
    ),
    (PRET, "Comment le four sera-t-il financé ?", ["Par un prêt auprès de la Banque Azur."], []),
    (PRET, "Pourquoi la marge baisse-t-elle ?", ["À cause du prix du beurre."], ["En raison du prix de la farine."]),
]


@pytest.mark.parametrize(
    ("text", "question", "answer", "is_supported"),
    [
        pytest.param(text, question, answer, answer in right, id=f"{question} {answer}")
        for text, question, right, wrong in CASES
        for answer in right + wrong
    ],
)
def test_a_paraphrase_may_not_change_a_fact(text, question, answer, is_supported):
    validation = quoth.validate(question, answer, [text.replace("\n", " ")])
    assert (validation.verdict == "supported") == is_supported, validation.reason


@pytest.mark.parametrize("header", ["Price (GBP)", "Price (£)"])
@pytest.mark.parametrize(("answer", "is_supported"), [("£212", True), ("$212", False)])
def test_a_column_gives_its_unit_to_its_cells(tmp_path, header, answer, is_supported):
    (tmp_path / "prices.csv").write_text(f"Product,{header}\nGateway,212.00\nBracket,6.50\n", encoding="utf-8")
    collection = quoth.Collection()
    collection.sync(tmp_path)
    assert (collection.validate("What is the price of the gateway?", answer).verdict == "supported") == is_supported
