"""`python -m benchmarks.screenshots` films the playground for the READMEs while α is dragged."""

from io import BytesIO

from PIL import Image

from benchmarks.driver import ROOT, SCREEN, chromium, hold, serve, spot, visit

# Shares of the slider's track, and how many milliseconds to stay on each.
FRAMES = {
    0.635: 1600,
    0.15: 700,
    0.28: 500,
    0.42: 500,
    0.55: 500,
    0.7: 500,
    0.76: 600,
    0.79: 700,
    0.81: 900,
    0.855: 700,
    0.875: 1600,
}

if __name__ == "__main__":
    with serve() as server, chromium() as browser:
        for language in ("en", "zh"):
            page = browser.new_page(viewport=SCREEN, locale=language)
            visit(page, server.url)
            slider, frames = page.get_by_role("slider").first, []
            hold(page, slider, 0.5)
            for share in FRAMES:
                page.mouse.move(*spot(slider, share))
                page.wait_for_timeout(200)
                frames.append(Image.open(BytesIO(page.screenshot())))
            path = ROOT / "docs" / f"playground-{language}.webp"
            frames[0].save(
                path, save_all=True, append_images=frames[1:], duration=list(FRAMES.values()), quality=85
            )
