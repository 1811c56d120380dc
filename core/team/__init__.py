"""People working on one document: sharing, roles, comments and approvals.

The commands are in `sharing`, `granting`, `comments` and `approving`. Other packages ask `roles` what a
person may do, `threads` which comments are open and `approvals` what stands approved; `people` finds and
tells a person.
"""
