"""Take the picture of the web page that the README shows. From the repository's root: python -m scripts.screenshot

It needs `chromium` on PATH, and looks best with the fonts Inter and Charis SIL installed.
"""

import shutil
import tempfile

from playwright.sync_api import sync_playwright

from bench.serving import CHROMIUM_FLAGS, serving

QUESTION = "When does the lease end?"
PICTURE = "docs/images/web.png"


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as index,
        serving("examples/en", "examples/fr", "--index", index) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        page = browser.new_page(viewport={"width": 1080, "height": 700}, device_scale_factor=2, locale="en-GB")
        page.goto(server.url)
        page.get_by_label("Question").fill(QUESTION)
        page.keyboard.press("Enter")
        page.wait_for_selector(".answer")
        page.screenshot(path=PICTURE, full_page=True)


if __name__ == "__main__":
    main()
