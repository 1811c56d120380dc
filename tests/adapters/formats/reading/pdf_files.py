"""Typesets small PDF files."""

from io import BytesIO

import pypdfium2
import typst


def pdf(source):
    return typst.compile(f'#set page("a5")\n{source}'.encode(), ignore_system_fonts=True)


def annotated(*annotations):
    """A page that says "Text.", with these dictionaries as objects 5, 6 and so on."""
    listed = " ".join(f"{5 + place} 0 R" for place in range(len(annotations)))
    drawing = "BT /F 12 Tf 20 100 Td (Text.) Tj ET"
    objects = [
        f"/Type/Catalog/Pages 2 0 R/AcroForm<</Fields[{listed}]>>>>",
        "/Type/Pages/Kids[3 0 R]/Count 1>>",
        f"/Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]/Contents 4 0 R/Annots[{listed}]"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        f"/Length {len(drawing)}>>stream\n{drawing}\nendstream",
        *(f"/Type/Annot/Rect[10 10 90 30]{annotation}>>" for annotation in annotations),
    ]
    body = "".join(f"{number} 0 obj\n<<{one}\nendobj\n" for number, one in enumerate(objects, 1))
    content = BytesIO()
    pypdfium2.PdfDocument(f"%PDF-1.7\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()).save(content)
    return content.getvalue()
