"""Chat formats. A repository describes its own in Jinja; Ollama needs it as a Go template."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ChatFormat:
    marks: tuple[str, ...]  # all of them occur in the Jinja template of a model that uses this format
    template: str
    stop: tuple[str, ...]


def _turns(turn: str, reply: str) -> str:
    return "{{ range .Messages }}" + turn + "{{ end }}" + reply


_FORMATS = (
    ChatFormat(
        ("<|im_start|>", "<|im_sep|>"),
        _turns(
            "<|im_start|>{{ .Role }}<|im_sep|>{{ .Content }}<|im_end|>", "<|im_start|>assistant<|im_sep|>"
        ),
        ("<|im_start|>", "<|im_end|>"),
    ),
    ChatFormat(
        ("<|im_start|>",),
        _turns("<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n", "<|im_start|>assistant\n"),
        ("<|im_start|>", "<|im_end|>"),
    ),
    ChatFormat(
        ("<|start_header_id|>",),
        _turns(
            "<|start_header_id|>{{ .Role }}<|end_header_id|>\n\n{{ .Content }}<|eot_id|>",
            "<|start_header_id|>assistant<|end_header_id|>\n\n",
        ),
        ("<|start_header_id|>", "<|eot_id|>"),
    ),
    ChatFormat(
        ("<start_of_turn>",),
        _turns(
            '<start_of_turn>{{ if eq .Role "assistant" }}model{{ else }}user{{ end }}\n'
            "{{ .Content }}<end_of_turn>\n",
            "<start_of_turn>model\n",
        ),
        ("<start_of_turn>", "<end_of_turn>"),
    ),
    ChatFormat(
        ("<|assistant|>", "<|end|>"),
        _turns("<|{{ .Role }}|>\n{{ .Content }}<|end|>\n", "<|assistant|>\n"),
        ("<|end|>", "<|user|>"),
    ),
    ChatFormat(
        ("<|assistant|>", "<|user|>", "eos_token"),
        _turns("<|{{ .Role }}|>\n{{ .Content }}</s>\n", "<|assistant|>\n"),
        ("</s>", "<|user|>"),
    ),
)


def recognise(jinja: str) -> ChatFormat | None:
    return next((known for known in _FORMATS if all(mark in jinja for mark in known.marks)), None)
