"""The Slack manifest, as it is pasted into Slack's form."""

import json

from adapters.slack.manifest import manifest


def manifest_text(name: str, aliases: bool, url: str | None) -> str:
    return json.dumps(manifest(name=name, aliases=aliases, url=url), ensure_ascii=False, indent=2)
