"""A worksheet's numerical questions as a QTI 1.2 package, for Canvas."""

import hashlib
import io
import zipfile

from tracer.practice.export.bank import as_xml, bank_name, by_question
from tracer.practice.worksheet import Worksheet


def qti_zip(work: Worksheet) -> bytes:
    """A group for each question, from which Canvas draws one variant."""
    groups = by_question(work)
    made_from = work.sheets[-1].stamp + ([bank_name(work)] if work.wording else [])
    id = "tracer_" + hashlib.sha256(str(made_from).encode()).hexdigest()[:16]
    places = {
        "manifest": "imsmanifest.xml",
        "qti": f"{id}/{id}.xml",
        "meta": f"{id}/assessment_meta.xml",
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = b"A question bank written by tracer"
        for name, place in places.items():
            text = as_xml(name, work, id=id, groups=groups)
            archive.writestr(zipfile.ZipInfo(place), text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
