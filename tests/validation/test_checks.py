"""Answers with the right name or value that still say something else, each beside one that does not."""

import pytest

import quoth

PAYMENT = """The Buyer shall pay each invoice within 45 days of receipt. The unit price is £3.20 excluding VAT.
Late payments bear interest at 4% above the base rate. The Seller shall refund overpayments within 10 business days."""
LIABILITY = "Either party may terminate with three months' notice. The Seller's liability is capped at £250,000."
PARTIES = """The agreement is between Halden Foods Ltd (the "Buyer") and Brightwater Packaging plc (the "Seller").
Norcross Bank acts as guarantor."""
LICENCE = 'Corvid Software (the "Licensor") grants Meridian Clinics (the "Licensee") a licence for 250 users.'
DEAL = "Brightwater Packaging acquired Oakline Cartons in 2019 for £12 million. Sales rose by 8% in 2023."
DEBT = "Ardent Robotics owes Pallas Steel €300,000. Maya Okafor replaced Daniel Roth as finance director."
EXPENSES = "Meals are reimbursed up to $60 per person. Alcohol is not reimbursed. Laptops must be encrypted."
FEE = "The arrangement fee is 1.5% and is not refundable. The Buyer may reject damaged goods."
FARES = "The excess is £500 for theft and £1,000 for fire. Adults pay £18 and students pay £11."
MINUTES = """Present: Priya Nair (chair), Tom Becker (treasurer), Lucia Ferraro (secretary). Tom Becker proposed raising
the membership fee from $40 to $55. Lucia Ferraro seconded the motion. The board rejected the plan for a clubhouse."""
REPAIRS = "The landlord is responsible for repairing the roof and the walls. The tenant must maintain the windows."
HIRE = """The daily rate is £48 including VAT. The Hirer pays for fuel and the Owner pays for servicing.
Drivers must be at least 23 years old."""
LOYER = """Le loyer est de 1 200 euros hors taxes par mois. Le dépôt de garantie est restitué dans un délai de 30 jours.
Le bailleur répond aux demandes sous 5 jours ouvrés."""
BAIL = """Le bail est conclu entre la société Immo Rhône, le bailleur, et Mme Claire Vasseur, la locataire.
La sous-location est interdite. Immo Rhône a racheté Foncière Azur en 2018. Les charges ont baissé de 6 % en 2023."""
CLUB = """La cotisation est de 60 euros pour les adultes et de 25 euros pour les étudiants. La mairie verse une
subvention de 4 000 euros à l'association. L'assurance couvre le vol, mais pas l'incendie."""

# A text and a question, the answers that are supported, and those that are not.
QUALIFIERS = [
    (
        PAYMENT,
        "When must the Buyer pay each invoice?",
        ["within 45 days", "45 days after receipt", "within 45 calendar days"],
        ["45 business days", "within 45 working days", "within 45 days of delivery"],
    ),
    (PAYMENT, "How quickly must the Seller refund overpayments?", ["ten working days"], ["10 days"]),
    (PAYMENT, "What is the unit price?", ["£3.20", "£3.20 plus VAT"], ["£3.20 including VAT", "£3.20 per kg"]),
    (PAYMENT, "What is the interest on late payments?", ["4% above the base rate"], ["4% below the base rate"]),
    ("The gross salary is $52,000.", "What is the salary?", ["$52,000 gross"], ["$52,000 after tax"]),
    ("The gross salary is $52,000.", "What is the net salary?", [], ["$52,000"]),
    (DEAL, "How did sales change in 2023?", ["They rose by 8%."], ["They fell by 8%."]),
    (MINUTES, "What is the new membership fee?", ["$55"], ["$40"]),
    (LOYER, "Quel est le loyer ?", ["1 200 euros HT par mois"], ["1 200 euros TTC", "1 200 euros charges comprises"]),
    (LOYER, "Dans quel délai le dépôt est-il restitué ?", ["30 jours"], ["30 jours ouvrés"]),
    (LOYER, "Sous quel délai le bailleur répond-il ?", ["5 jours ouvrés"], ["5 jours", "5 jours ouvrables"]),
    (BAIL, "Comment les charges ont-elles évolué ?", ["Elles ont baissé de 6 %."], ["Elles ont augmenté de 6 %."]),
]
YIELD, FROST = "How did the yield change?", "Quelle température fait-il ?"
VALUES = [
    *(
        (f"The yield changed by {written}.", YIELD, ["-5%", "−5%", "–5%", "minus 5%", "- -5%"], ["5%", "- 5%", "– 5%"])
        for written in ("-5%", "−5%", "–5%", "minus five per cent")
    ),
    ("The yield changed by 5%.", YIELD, ["- 5%", "– 5%", "+5%"], ["-5%", "−5%", "–5%", "Minus 5%", "**-5%**"]),
    ("The balance is -$45.", "What is the balance?", ["-$45", "$-45", "-45 dollars"], ["$45", "45"]),
    ("The balance is $45.", "What is the balance?", ["- $45"], ["-$45", "$-45", "-45"]),
    ("The balance is -1500.", "What is the balance?", ["-1,500"], ["1500"]),
    ("The offset is 3 hours.", "What is the offset?", ["3 hours"], ["-3 hours"]),
    ("The offset is -3 hours.", "What is the offset?", ["-3 hours"], ["3 hours", "-3 days"]),
    ("Il fait moins 12 °C.", FROST, ["-12 °C", "moins 12 °C"], ["12 °C"]),
    ("Il fait au moins 12 °C.", FROST, ["12 °C"], ["-12 °C", "moins 12 °C"]),
    ("The disk holds 2 TB.", "How much does the disk hold?", ["2000 GB"], ["2 GB", "200 GB"]),
]
VANS = "The firm bought four electric vans in May."
CHARGES = "The licence fee is £5,000. Late payments bear interest."
MODIFIERS = [
    (VANS, "What did the firm buy?", ["four electric vans", "four vans", "four new vans"], ["four diesel vans"]),
    (VANS, "How many vans did the firm buy?", ["four electric vans"], ["It bought 4 diesel vans."]),
    (VANS, "How many diesel vans did the firm buy?", [], ["four"]),
    (CHARGES, "What is the late payment fee?", [], ["£5,000"]),
    (CHARGES, "What is the current fee?", ["£5,000"], ["The late payment fee is £5,000."]),
    ("For late payment, a penalty fee of £40 applies.", "What is the late payment fee?", ["£40"], []),
    ("In the flood, 200 villagers died.", "How many people died in the flood?", ["200"], []),
    ("Elle a acheté quatre camions électriques.", "Qu'a-t-elle acheté ?", ["4 camions"], ["quatre camions diesel"]),
    ("Les frais de licence sont de 500 euros.", "Quels sont les frais de retard ?", [], ["500 euros"]),
]
ROLES = [
    (PAYMENT, "When must invoices be paid?", ["within 45 days"], ["The Seller must pay within 45 days."]),
    (LIABILITY, "What is the cap on the Seller's liability?", ["£250,000"], []),
    (LIABILITY, "What is the cap on the Buyer's liability?", [], ["£250,000"]),
    (
        PARTIES,
        "Who is the Buyer?",
        ["Halden Foods Ltd is the Buyer and Brightwater Packaging is the Seller."],
        ["Halden Foods is the Buyer and Norcross Bank is the Seller.", "Halden Foods, the Seller"],
    ),
    (
        DEAL,
        "Who acquired Oakline Cartons?",
        ["Oakline Cartons was acquired by Brightwater Packaging in 2019."],
        ["Oakline Cartons acquired Brightwater Packaging.", "Brightwater Packaging, in 2023."],
    ),
    (LICENCE, "Who is the Licensee?", ["Meridian Clinics"], ["Corvid Software"]),
    (REPAIRS, "Who repairs the roof?", ["The landlord, not the tenant."], ["The tenant, not the landlord."]),
    (DEAL, "When did Oakline Cartons acquire Brightwater Packaging?", [], ["2019"]),
    (DEAL, "Did Oakline Cartons acquire Brightwater Packaging?", [], ["Yes"]),
    (DEAL, "Did Brightwater Packaging acquire Oakline Cartons?", ["Yes"], ["No"]),
    (DEBT, "Who owes €300,000?", ["Ardent Robotics"], ["Pallas Steel"]),
    (DEBT, "Who is the finance director?", [], ["Daniel Roth"]),
    (MINUTES, "Who seconded the motion?", ["Lucia Ferraro, the secretary."], ["Lucia Ferraro, the treasurer."]),
    (FARES, "How much do students pay?", ["£11"], ["£18", "Adults pay £11."]),
    (FARES, "What is the excess for flood?", [], ["£500", "£1,000"]),
    ("Ann Lee married Tom Ford in 1990.", "When did Tom Ford marry Ann Lee?", ["1990"], []),
    (BAIL, "Qui est le bailleur ?", ["Immo Rhône"], ["Claire Vasseur", "Immo Rhône, la locataire"]),
    (BAIL, "Qui a racheté Immo Rhône ?", [], ["Foncière Azur"]),
    (
        BAIL,
        "Qui a racheté Foncière Azur ?",
        ["Foncière Azur a été rachetée par Immo Rhône."],
        ["Foncière Azur a racheté Immo Rhône."],
    ),
    (CLUB, "Combien la mairie verse-t-elle à l'association ?", ["4 000 euros"], []),
    (CLUB, "Combien l'association verse-t-elle à la mairie ?", [], ["4 000 euros"]),
    (CLUB, "Quelle est la cotisation des retraités ?", [], ["60 euros", "25 euros"]),
]
REMARKS = [
    (PAYMENT, "What is the unit price?", [], ["£3.20, and shipping is free."]),
    (
        EXPENSES,
        "What is the limit for meals?",
        ["$60 per person; alcohol is not reimbursed."],
        ["$60, including alcohol.", "$60 per person. Alcohol is also reimbursed."],
    ),
    (EXPENSES, "Must laptops be encrypted?", ["Yes, they must."], ["Yes, and phones must be encrypted too."]),
    (FEE, "What is the arrangement fee?", ["1.5% (non-refundable)"], ["The fee is 1.5% and is refundable."]),
    (FEE, "Must the Buyer reject damaged goods?", [], ["Yes"]),
    (FEE, "May the Buyer reject damaged goods?", ["Yes"], ["No"]),
    ("The tenant may sublet the flat.", "May the tenant sublet the flat?", ["Yes"], ["No"]),
    ("Le locataire peut sous-louer.", "Le locataire peut sous-louer ?", ["Oui"], ["Non"]),
    ("Emma was played by Ann Lee.", "Who played Emma?", ["The actress who played Emma was Ann Lee."], []),
    (MINUTES, "What did the board do with the clubhouse plan?", [], ["It approved the plan."]),
    (REPAIRS, "Who repairs the roof?", ["The landlord"], ["The landlord repairs the roof and the windows."]),
    (HIRE, "Who pays for fuel?", ["The Hirer"], ["The Hirer pays for fuel and servicing."]),
    (HIRE, "What is the daily rate?", ["£48, VAT included."], ["£48, with insurance included."]),
    (HIRE, "How old must drivers be?", ["23 or older"], ["under 23"]),
    ("The policy covers fire and theft at home.", "What does the policy cover?", ["Fire and theft"], []),
    ("Employees get a laptop.", "Do interns get a laptop?", [], ["Yes", "No"]),
    (CLUB, "Que couvre l'assurance ?", ["Le vol, mais pas l'incendie."], ["Le vol et l'incendie"]),
    (BAIL, "La sous-location est-elle autorisée ?", ["Non"], ["Oui"]),
]
OFF_TOPIC = [
    (LIABILITY, "What is the penalty for early termination?", [], ["£250,000"]),
    ("The office opens at 8:30 am.", "When does the Berlin ferry depart from its pier?", [], ["8:30 am"]),
    ("Emma was written by Jane Austen.", "Who composed the opera?", [], ["Jane Austen"]),
    (LOYER, "Quel est le montant du dépôt de garantie ?", [], ["1 200 euros"]),
    ("Candide a été écrit par Voltaire.", "Qui a composé cet opéra ?", [], ["Voltaire"]),
]

TABLES = {
    "staff.csv": """Name,Department,City,Salary,Manager,Remote
Anna Berg,Finance,Oslo,61000,Karl Holm,yes
Ravi Menon,Engineering,Pune,72000,Dana Whit,no
Karl Holm,Sales,Bergen,90000,Eva Stone,no
""",
    "bicycles.csv": "Model,Weight,Maximum load\nPetrel,24 kg,80 kg\nGannet,31 kg,150 kg\n",
    "stock.csv": """Produit;Fournisseur;Prix;Entrepôt;Disponible
Ponceuse;Atelier Roux;120 €;Nantes;non
Scie;Outillage Morel;45 €;Lille;oui
""",
}
ROWS = [
    ("Does Anna Berg work in Finance?", ["Yes"], ["No"]),
    ("Is Ravi Menon based in Pune?", ["Yes, he is based in Pune."], ["No"]),
    ("Is Ravi Menon in Sales?", ["No"], ["Yes"]),
    ("Is Anna Berg remote?", ["Yes"], ["No"]),
    ("Is Ravi Menon remote?", ["No"], ["Yes"]),
    ("Does Anna Berg hate Oslo?", [], ["Yes", "No"]),
    ("Is Karl Holm in Oslo?", [], ["Yes"]),
    ("Is Karl Holm Anna Berg's manager?", ["Yes"], []),
    ("Is Anna Berg Karl Holm's manager?", [], ["Yes"]),
    ("Who is Karl Holm's manager?", ["Eva Stone"], ["Anna Berg"]),
    ("How much does Karl Holm earn?", ["90000"], ["61000"]),
    ("What is Ravi Menon's salary?", ["72,000"], ["72000, and he works in Oslo."]),
    ("Does the Petrel weigh 24 kg?", ["Yes"], ["No"]),
    ("Does the Petrel weigh 80 kg?", ["No"], ["Yes"]),
    ("La scie coûte-t-elle 45 € ?", ["Oui"], ["Non"]),
    ("La scie est-elle stockée à Lille ?", ["Oui"], ["Non"]),
    ("La ponceuse est-elle disponible ?", ["Non"], ["Oui"]),
]


def each_answer(cases):
    return [
        pytest.param(*context, answer, answer in right, id=f"{context[-1]} {answer}")
        for *context, right, wrong in cases
        for answer in right + wrong
    ]


@pytest.mark.parametrize(
    ("text", "question", "answer", "is_supported"),
    each_answer(QUALIFIERS + VALUES + MODIFIERS + ROLES + REMARKS + OFF_TOPIC),
)
def test_an_answer_must_say_what_the_text_does(text, question, answer, is_supported):
    validation = quoth.validate(question, answer, [text.replace("\n", " ")])
    assert (validation.verdict == "supported") == is_supported, validation.reason


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    for name, text in TABLES.items():
        (folder / name).write_text(text, encoding="utf-8")
    collection = quoth.Collection()
    collection.sync(folder)
    return collection


@pytest.mark.parametrize(("question", "answer", "is_supported"), each_answer(ROWS))
def test_an_answer_must_say_what_the_row_does(tables, question, answer, is_supported):
    validation = tables.validate(question, answer)
    assert (validation.verdict == "supported") == is_supported, validation.reason


@pytest.mark.parametrize(
    ("text", "question", "options", "option"),
    [
        (PAYMENT, "When must the Buyer pay each invoice?", ["45 business days", "45 days"], 1),
        (PAYMENT, "How quickly must the Seller refund overpayments?", ["10 days", "10 business days"], 1),
        (LOYER, "Sous quel délai le bailleur répond-il ?", ["5 jours", "5 jours ouvrés"], 1),
        ("The probe cooled to -12 °C.", "What did the probe cool to?", ["12 °C", "-12 °C"], 1),
        ("The probe cooled to 12 °C.", "What did the probe cool to?", ["-12 °C", "12 °C"], 1),
        (VANS, "What did the firm buy?", ["four diesel vans", "four electric vans"], 1),
        (CHARGES, "What is the late payment fee?", ["£5,000", "£50"], None),
        (DEAL, "Who acquired Brightwater Packaging?", ["Oakline Cartons", "Halden Foods"], None),
        (LIABILITY, "What is the penalty for early termination?", ["£250,000", "£500"], None),
        ("Emma was written by Jane Austen.", "Who composed the opera?", ["Jane Austen", "Verdi"], None),
        ("Candide a été écrit par Voltaire.", "Qui a composé cet opéra ?", ["Voltaire", "Bizet"], None),
    ],
)
def test_an_option_must_say_what_the_text_does(text, question, options, option):
    assert quoth.choose(question, options, [text.replace("\n", " ")]).option == option
