"""Writes a user's rows as the file that /mydata export gives. It runs in a worker."""

import gzip
import json
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from bot.question import File
from bot.upload import unpack

Row = Mapping[str, Any]

_MOST_BYTES = 8 << 20  # under Discord's limit on an upload


def export_file(user: int, rows: Mapping[str, Sequence[Row]]) -> File:
    """Ids are text, as many JSON readers round numbers of 64 bits."""
    document = {
        "format": 1,
        "user": str(user),
        "hands": [_hand(row) for row in rows["hands"]],
        "history": [{"question": row["token"], "asked": _time(row["asked_at"])} for row in rows["history"]],
        "questions": {row["token"]: _question(row, user) for row in rows["questions"]},
        "threads": [_thread(row) for row in rows["threads"]],
        "uploads": [_upload(row) for row in rows["uploads"]],
    }
    content = json.dumps(document, indent=1, ensure_ascii=False).encode(errors="backslashreplace")
    if len(content) > _MOST_BYTES:
        return File("kibitz-data.json.gz", gzip.compress(content, 6))
    return File("kibitz-data.json", content)


def _hand(row: Row) -> Row:
    return {
        "name": row["name"],
        "note": row["note"],
        "question": row["token"],
        "shared_with": None if row["server"] is None else str(row["server"]),
        "saved": _time(row["saved_at"]),
    }


def _question(row: Row, user: int) -> Row:
    question = json.loads(row["body"])
    if "hide" in question["options"] and not row["revealed"] and row["owner"] != user:
        question["options"] = {"withheld": "Someone else's problem, not yet revealed."}
    return {
        **question,
        "summary": row["line"],
        "revealed": row["revealed"],
        "last_used": _time(row["used_at"]),
    }


def _thread(row: Row) -> Row:
    return {"question": row["token"], "server": str(row["server"]), "thread": str(row["id"])}


def _upload(row: Row) -> Row:
    hands = [text for _, _, text in unpack(row["packed"])]
    return {"uploaded": _time(row["uploaded_at"]), "options": json.loads(row["options"]), "hands": hands}


def _time(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()
