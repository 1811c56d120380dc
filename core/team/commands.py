"""The team's rows of the command table."""

from core.commands.table import Command, Pace
from core.team import approving, comments, granting, sharing

COMMANDS = (
    Command("share", sharing.share, Pace.CHANGES, "[viewer|editor|approver]", bare=Pace.READS),
    Command("join", sharing.join, Pace.CHANGES, "CODE"),
    # Access ends at once: this does not wait for a draft that the model is writing.
    Command("unshare", sharing.unshare, Pace.READS, "LABEL"),
    Command("role", granting.set_role, Pace.CHANGES, "[PERSON|everyone|LABEL ROLE]", bare=Pace.READS),
    Command("comment", comments.add_comment, Pace.CHANGES, "N|doc TEXT"),
    Command("comments", comments.list_comments, Pace.READS, "[N] [mine] [all]"),
    Command("reply", comments.reply, Pace.CHANGES, "LABEL TEXT"),
    Command("assign", comments.assign, Pace.CHANGES, "LABEL PERSON|nobody"),
    Command("resolve", comments.resolve, Pace.CHANGES, "LABEL [NOTE]"),
    Command("reopen", comments.reopen, Pace.CHANGES, "LABEL [NOTE]"),
    Command("approve", approving.approve, Pace.CHANGES, "[N|X1] [vVERSION]"),
    Command("approvals", approving.list_approvals, Pace.READS, "[N|all]"),
    Command("approvals request", approving.request, Pace.CHANGES, "[N] from PERSON, …"),
    Command("approvals withdraw", approving.withdraw, Pace.CHANGES, "LABEL"),
)
