"""Finding text that a reader cannot read whole."""

FONTS = {"wide": "DejaVu Sans", "narrow": "Liberation Sans"}
# Each run of text must lie inside every box around it, and each menu must have room for its choice.
_CUT_OFF = """root => {
    const found = [], slack = 1.5;
    const isInside = (inner, outer) => inner.left >= outer.left - slack && inner.right <= outer.right + slack;
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode, parent = text.parentElement, range = new Range();
        range.selectNodeContents(text);
        const drawn = range.getBoundingClientRect();
        if (!drawn.width || parent.closest("svg, option, .tw-spoken, .tw-moves")) continue;
        for (let box = parent; root.contains(box); box = box.parentElement) {
            const style = getComputedStyle(box);
            if (["inline", "contents"].includes(style.display)) continue;
            const isClipped = style.overflowY === "hidden" && box.scrollHeight > box.clientHeight + slack;
            const overflows = !isInside(drawn, box.getBoundingClientRect());
            if (overflows || (isClipped && box === parent)) found.push(text.data);
        }
    }
    for (const menu of root.querySelectorAll("select")) {
        const ruler = document.createElement("canvas").getContext("2d"), style = getComputedStyle(menu);
        ruler.font = `${style.fontSize} ${style.fontFamily}`;
        const label = menu.selectedOptions[0].text, arrow = 14;
        const room = menu.clientWidth - 2 * parseFloat(style.paddingLeft) - arrow;
        if (ruler.measureText(label).width > room + slack) found.push(label);
    }
    return [...new Set(found)];
}"""


def cut_off(widget):
    return widget.evaluate(_CUT_OFF)


def use_font(page, font):
    page.evaluate(
        "font => document.documentElement.style.setProperty('--jp-ui-font-family', font)", FONTS[font]
    )


def is_on_screen(widget):
    """Whether all of it shows in the notebook, with no scrolling."""
    box, view = widget.bounding_box(), widget.page.locator(".jp-Notebook:visible").bounding_box()
    return view["y"] <= box["y"] and box["y"] + box["height"] <= view["y"] + view["height"]
