"""From a brief to an approved outline.

`steps` moves an interview (`state`) from stage to stage. It is reached by `commands`, by plain words
(`interview`) and by the usual commands (`shortcuts`). Code reads what was typed in `opening`, `brief`,
`listing`, `questions` and `edits`; only `planner` asks a model. `plan` is what the drafters get.
"""
