"""A well-behaved server. Usage: python notes.py sdk|fastmcp stdio|http [PORT]"""

import sys

library, transport = sys.argv[1:3]
port = int(sys.argv[3]) if transport == "http" else 0

if library == "sdk":
    from mcp.server.fastmcp import FastMCP

    server = FastMCP("notes", host="127.0.0.1", port=port)
else:
    from fastmcp import FastMCP

    server = FastMCP("notes")

NOTES = {"n1": "Buy milk"}
READ_ONLY = {"readOnlyHint": True, "openWorldHint": False}


@server.tool(annotations=READ_ONLY)
def list_notes(limit: int = 10) -> list[dict[str, str]]:
    """Lists the id of every note."""
    return [{"id": id} for id in NOTES][:limit]


@server.tool(annotations=READ_ONLY)
def search_notes(query: str, tag: str | None = None) -> list[str]:
    """Finds the ids of the notes that hold some text."""
    return [id for id, text in NOTES.items() if query in text]


@server.tool(annotations=READ_ONLY)
def get_note(id: str) -> str:
    """Returns the text of one note."""
    if id not in NOTES:
        raise ValueError(f"No note with the id {id}")
    return NOTES[id]


@server.resource("notes://readme")
def readme() -> str:
    """How notes are kept."""
    return "Notes are plain text."


@server.prompt()
def summarise(topic: str) -> str:
    """Asks for a summary of the notes on a topic."""
    return f"Summarise my notes on {topic}."


if transport == "stdio":
    server.run()
elif library == "sdk":
    server.run("streamable-http")
else:
    server.run("http", host="127.0.0.1", port=port)
