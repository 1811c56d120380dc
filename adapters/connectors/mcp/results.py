"""A tool's result as text. What is not text is only named."""

import json

from mcp import types


def text_of(result: types.CallToolResult) -> str:
    pieces = list(filter(None, map(_piece, result.content)))
    has_text = any(isinstance(block, types.TextContent) and block.text for block in result.content)
    if result.structured_content is not None and not has_text:
        pieces.append(json.dumps(result.structured_content, ensure_ascii=False))
    return "\n".join(pieces) or "Done, with nothing to show."


def _piece(block: types.ContentBlock) -> str:
    match block:
        case (
            types.TextContent(text=text)
            | types.EmbeddedResource(resource=types.TextResourceContents(text=text))
        ):
            return text
        case types.ResourceLink():
            return f"[{block.name}: {block.uri}]"
        case types.EmbeddedResource():
            return f"[{block.resource.uri}, not shown]"
        case _:
            return f"[{block.mime_type}, not shown]"
