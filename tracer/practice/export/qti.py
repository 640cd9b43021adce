"""A worksheet's numerical questions as a QTI 1.2 package, for Canvas."""

import hashlib
import io
import zipfile

from tracer.practice.export.bank import by_question, data_table
from tracer.practice.worksheet import Worksheet
from tracer.render import html

MARK = b"A question bank written by tracer"


def qti_zip(work: Worksheet) -> bytes:
    """A group for each question, from which Canvas draws one variant."""
    groups = by_question(work)
    id = "tracer_" + hashlib.sha256(str(work.sheets[-1].stamp).encode()).hexdigest()[:16]
    places = {
        "manifest": "imsmanifest.xml",
        "qti": f"{id}/{id}.xml",
        "meta": f"{id}/assessment_meta.xml",
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = MARK
        for name, place in places.items():
            text = html.render(
                f"banks/{name}.xml.j2", work=work, id=id, groups=groups, table=data_table
            )
            archive.writestr(zipfile.ZipInfo(place), text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
