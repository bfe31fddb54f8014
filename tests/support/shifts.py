"""Scripts for a page. WATCH lists in `moved` what the browser sees shift, outside the log; SETTLE waits for a paint."""

# A track's windows or pips are all alike, so one taking another's place is no move that an eye could see.
WATCH = """window.moved = [];
    new PerformanceObserver((list) => {
        for (const { node, previousRect: was, currentRect: is } of list.getEntries().flatMap((one) => one.sources)) {
            const element = node?.nodeType === Node.TEXT_NODE ? node.parentElement : node;
            if (element?.closest("#log, :is(.windows, .pips) > i") || (is.x === was.x && is.y === was.y)) continue;
            moved.push([element?.outerHTML.slice(0, 80), is.x - was.x, is.y - was.y]);
        }
    }).observe({ type: "layout-shift" })"""
SETTLE = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done, 50))))"
