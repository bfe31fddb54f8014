"""The site's own part in a request: middleware, templates, error pages, and the pages that belong to no campaign."""
