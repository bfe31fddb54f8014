"""PDFs. A Jinja template writes HTML, `outline` turns that into JSON, and one Typst program sets it."""
