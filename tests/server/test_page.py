"""The web page, in real Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import quoth
from bench.serving import CHROMIUM_FLAGS, serving

TOKEN = "correct-horse-battery"
MARKUP = "<img src=x onerror=alert(1)>"
FILLER = "".join(f"Entry {n} 🚲 lists spare spokes and nothing else of any note.\n\n" for n in range(800))
FERRY = {
    "id": f"logs/{MARKUP}é",
    "title": f"<b>Log</b> {MARKUP}",
    "text": f"Preface.\n\n{FILLER}\f{FILLER}\fThe 🚢🚢 ferry was built in 1962 {MARKUP}.\n\n{FILLER}The end.",
}

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if (chromium := shutil.which("chromium")) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="module")
def url(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    (folder / "token").write_text(f"{TOKEN}\n")
    with quoth.Collection(folder / "index") as collection:
        collection.add([FERRY])
    paths = ["examples/en", "examples/fr"]
    with serving(*paths, "--index", folder / "index", "--write", "--token-file", folder / "token") as server:
        yield server.url


@pytest.fixture
def visit(browser, url):
    """Open the page. Any script error, breach of the content policy or outside request fails the test."""
    pages, faults = [], []

    def open_page(mode="ask", token=TOKEN, **context):
        page = browser.new_page(**{"locale": "en-GB", **context})
        pages.append(page)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        if token:
            page.add_init_script(f"sessionStorage.token = {token!r}")
        page.goto(f"{url}/#{mode}")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults


def submit(page, **fields):
    for name, value in fields.items():
        page.fill(f"#{name}", value)
    page.click("#submit")


def test_from_token_to_document_by_keyboard_alone(visit):
    page = visit(token=None)
    for token, note in [("wrong", "Whoever runs it"), (TOKEN, "was refused")]:
        expect(page.locator("#sign-in[open]")).to_contain_text(note)
        page.keyboard.type(f"{token}\n")
    expect(page.locator("#count")).to_contain_text("documents")
    page.keyboard.type("When does the lease end?\n")
    expect(page.locator(".answer")).to_have_text("30 June 2031")
    expect(page.locator(".chip.value")).to_have_text("2031-06-30")
    expect(page.locator(".card .gauge")).to_contain_text("%")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#viewer mark")).to_have_text("30 June 2031")
    page.keyboard.press("Escape")
    expect(page.locator(".link").first).to_be_focused()


def test_highlights_survive_emoji_and_markup_stays_text(visit):
    page = visit()
    submit(page, question="When was the ferry built?")
    quotation = page.locator(".card .quotation").first
    expect(quotation.locator("mark")).to_have_text("1962")
    expect(quotation.locator("cite")).to_have_text(FERRY["title"])
    quotation.get_by_role("button").click()
    expect(page.locator("#viewer mark")).to_have_text("1962")
    expect(page.locator("#viewer mark")).to_be_in_viewport()
    expect(page.locator("#viewer-place")).to_contain_text("page 3")
    assert not page.locator("main img, main b, dialog img, dialog b").count()

    more = page.locator(".sheet button")
    while more.count():
        stretches = page.locator(".sheet .text").count()
        more.first.click()
        expect(page.locator(".sheet .text")).to_have_count(stretches + 1)
    page.locator(".sheet .page").evaluate_all("labels => labels.forEach(label => label.remove())")
    assert page.locator(".sheet").text_content() == FERRY["text"]


def test_a_mended_question_is_shown(visit):
    page = visit()
    submit(page, question="When was the ferry biult?")
    expect(page.locator("main")).to_contain_text("Read as: When was the ferry built?")
    expect(page.locator(".answer")).to_have_text("1962")


def test_french_on_a_dark_phone(visit):
    page = visit(locale="fr-FR", color_scheme="dark", viewport={"width": 340, "height": 700})
    submit(page, question="Qui a peint la Joconde ?")
    expect(page.locator(".abstention")).to_have_text("Les documents ne le disent pas.")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(page.locator("html")).to_have_css("background-color", "rgb(20, 23, 22)")
    page.get_by_role("button", name="English").click()
    expect(page.locator(".abstention")).to_have_text("The documents do not say.")


def test_both_languages_have_every_phrase(visit):
    page = visit()
    english, french = (
        page.evaluate(f"import('./web/{code}.js').then(words => Object.keys(words.default))") for code in ("en", "fr")
    )
    assert english == french
    assert {*quoth.Reason, *quoth.Verdict, *quoth.SYSTEM_NAMES} <= set(english)


def test_check_choose_and_compare(visit):
    page = visit("check")
    submit(page, question="When does the lease end?", answer="30 June 2035")
    expect(page.locator(".verdict")).to_have_text("Contradicted")
    expect(page.locator(".answer")).to_have_text("30 June 2031")
    page.get_by_role("link", name="Choose").click()
    submit(page, options="1 May 2040\n\n30 June 2031\n")
    expect(page.locator(".options [aria-current=true] .text")).to_have_text("30 June 2031")
    page.get_by_role("link", name="Compare").click()
    expect(page.locator("#submit")).to_have_text("Compare")
    submit(page, question="Who founded Tern Cycles?")
    expect(page.locator(".columns .card")).to_have_count(4)
    expect(page.locator(".columns .card").first.locator(".tag")).to_contain_text(["year", "person"])


def test_drop_a_file_and_remove_it(visit):
    page = visit()
    expect(page.locator("#count")).to_contain_text("documents")
    dropped = page.evaluate_handle("""() => {
        const transfer = new DataTransfer();
        transfer.items.add(new File(["The canteen opens at noon, every day of the week."], "<i>canteen.txt"));
        transfer.items.add(new File(["?"], "tool.exe"));
        return transfer;
    }""")
    page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    expect(page.locator("#uploads li")).to_contain_text(["added", "unsupported format"])
    expect(page.locator("#output")).to_have_attribute("aria-busy", "false")  # a redrawing would swallow the click
    expect(page.locator(".library li", has_text="lease.md").get_by_role("button")).to_have_count(1)  # no "Remove"
    row = page.locator(".library li", has_text="<i>canteen.txt")
    page.on("dialog", lambda dialog: dialog.accept())
    row.get_by_role("button", name="Remove").click()
    expect(row).to_have_count(0)
    expect(page.locator("#output")).to_be_focused()


def test_a_dropped_folder_and_a_scanned_page_are_named(visit, tmp_path, half_scanned_pdf):
    page = visit()
    expect(page.locator("#count")).to_contain_text("documents")
    (tmp_path / "scan.pdf").write_bytes(half_scanned_pdf)
    dragged = {"items": [], "files": [str(tmp_path), str(tmp_path / "scan.pdf")], "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 300, "data": dragged})
    expect(page.locator("#uploads li")).to_contain_text(["a folder", "No text on page 2"])


def test_an_overlong_answer_is_refused_and_not_cut_short(visit):
    page = visit("check")
    submit(page, question="When does the lease end?", answer=f"30 June 2031{' ' * 5000}or never")
    expect(page.locator(".failure")).to_contain_text("the limit is 5,000")
