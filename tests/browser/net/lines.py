"""Bad connections. Each spoils a device's writes until `mend`, and lets its pages load."""

from tests.browser.idle import caught_up


def spoil(page, handle):
    page.context.route("**/*", lambda route: handle(route) if route.request.method == "POST" else route.fallback())


def cut(page):
    spoil(page, lambda route: route.abort())


def hang(page):
    """Gives the list that the hanging requests are put in."""
    held = []
    spoil(page, lambda route: held.append(route))
    return held


def deliver(route):
    """Takes a request to the server, and leaves the page without a reply. Only the browser knows the LAN's name."""
    request = route.request
    host = request.url.split("/")[2]
    cookies = "; ".join(f"{one['name']}={one['value']}" for one in request.frame.page.context.cookies(request.url))
    headers = {**request.headers, "host": host, "cookie": cookies}
    return route.fetch(url=request.url.replace(host.split(":")[0], "127.0.0.1", 1), headers=headers)


def lose_replies(page):
    """Gives the list that the statuses of the lost replies are put in."""
    statuses = []
    spoil(page, lambda route: (statuses.append(deliver(route).status), route.abort()))
    return statuses


def mend(page):
    page.context.unroute_all(behavior="ignoreErrors")
    for one in page.context.pages:
        one.evaluate("dispatchEvent(new Event('online'))")


def until(page, condition):
    """Playwright runs its routes only while it is being waited on."""
    for _ in range(300):
        if condition():
            return
        page.wait_for_timeout(50)
    raise AssertionError("It never happened.")


def only_notices(page):
    """From now on its stream names each entry and brings no update, as for a page from before an upgrade."""
    page.route("**/stream?*", lambda route: route.continue_(url=route.request.url.replace("&page=", "&no=")))
    with page.expect_response("**/stream?*"):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    return caught_up(page)
