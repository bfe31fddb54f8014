import io
import re
import unicodedata

from pypdf import PdfReader

POINTS = {"a4": (595, 842), "letter": (612, 792)}


def squeezed(text):
    """Letters and digits alone, since lines break anywhere and labels are set in capitals."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


class Printed:
    def __init__(self, response):
        assert (response.status_code, response["Content-Type"]) == (200, "application/pdf")
        self.pages = PdfReader(io.BytesIO(response.content)).pages
        self.size = tuple(round(side) for side in self.pages[0].mediabox[2:])
        self.strays = []
        self.text = "\n".join(map(self._read, self.pages))
        self._letters = squeezed(self.text)

    def _read(self, page):
        """Leaves out the running head and foot, which would interrupt a paragraph that goes over the page."""
        width, height = self.size
        parts = []

        def visit(text, matrix, text_matrix, font, size):
            x, y = (text_matrix[4] * matrix[i] + text_matrix[5] * matrix[i + 2] + matrix[i + 4] for i in (0, 1))
            if text.strip() and not (0 < x < width and 0 < y < height):
                self.strays.append(text)
            elif 42 < y < height - 54:
                parts.append(text)

        page.extract_text(visitor_text=visit)
        return "".join(parts)

    def lacks(self, *texts):
        return [text for text in texts if squeezed(text) not in self._letters]

    def shows(self, *texts):
        return [text for text in texts if squeezed(text) in self._letters]
