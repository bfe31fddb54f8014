from django.urls import URLResolver, get_resolver


def routes(patterns=None, prefix=""):
    """Every route of the URL configuration."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        yield from routes(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]
