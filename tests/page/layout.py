"""What is wrong with the layout of a board."""

# Words that are cut off by a box that cannot be scrolled, or that lie on other words.
_FAULTS = """() => {
    const walker = document.createTreeWalker(document.querySelector(".stage"), NodeFilter.SHOW_TEXT);
    const [lines, faults] = [[], []];
    while (walker.nextNode()) {
        const node = walker.currentNode;
        const parent = node.parentElement;
        if (!node.data.trim() || parent.closest("svg") || !parent.checkVisibility()) continue;
        const range = document.createRange();
        range.selectNode(node);
        let rects = [...range.getClientRects()];
        for (let box = parent; box && rects.length; box = box.parentElement) {
            const { overflowX, overflowY } = getComputedStyle(box);
            if (overflowX === "visible" && box !== document.body) continue;
            const frame = box.getBoundingClientRect();
            const inside = rects.filter(({ left, right, bottom }) =>
                left > frame.left - 1 && right < frame.right + 1 && bottom < frame.bottom + 3);
            const scrolls = overflowX === "auto" || overflowY === "auto";
            if (inside.length < rects.length && !scrolls) faults.push(`cut off: ${node.data}`);
            rects = inside;
        }
        lines.push(...rects.map(rect => ({ text: node.data, rect })));
    }
    const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
    lines.forEach((a, index) => {
        for (const b of lines.slice(0, index)) {
            if (shared(a.rect, b.rect, "left", "right") > 2 && shared(a.rect, b.rect, "top", "bottom") > 6)
                faults.push(`overlap: ${a.text} / ${b.text}`);
        }
    });
    return faults;
}"""


def layout_faults(visitor):
    return visitor.page.evaluate(_FAULTS) + ([] if visitor.fits_its_window() else ["wider than the window"])
