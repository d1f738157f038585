"""Checks a page with axe-core, which the install puts in node_modules."""

from pathlib import Path

from playwright.async_api import Page

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async () => {
    // Contrast is measured on settled colours.
    for (const each of document.getAnimations()) {
        if (each.effect.getComputedTiming().endTime !== Infinity) each.finish();
    }
    const { violations } = await axe.run({ resultTypes: ['violations'], preload: false });
    return violations.flatMap(({ id, nodes }) =>
        nodes.map(node => `${id} at ${node.target}: ${node.failureSummary}`));
}"""


async def assert_accessible(page: Page) -> None:
    """Fails on any violation in the page as it stands, in either colour scheme."""
    # Evaluated, since the Content-Security-Policy would refuse a script tag.
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(f"() => {{ {AXE.read_text()} }}")
    was_dark = await page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    for scheme in ("light", "dark") if was_dark else ("dark", "light"):
        await page.emulate_media(color_scheme=scheme)
        violations = await page.evaluate(VIOLATIONS)
        assert not violations, f"In the {scheme} scheme:\n" + "\n".join(violations)
