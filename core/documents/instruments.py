"""The English words for kinds of legal text, as they stand in a title."""

ENACTMENTS = (
    "Act", "Charter", "Code", "Constitution", "Convention", "Directive", "Ordinance", "Regulation",
    "Regulations", "Statute", "Statutes", "Treaty",
)  # fmt: skip
CONTRACTS = ("Addendum", "Agreement", "Contract", "Deed", "Lease", "Licence", "License", "Terms")
# These are also common words, so they name a text only where a citation stands beside them.
OTHERS = ("Law", "Order", "Policy", "Protocol", "Rules")
