"""What the models have cost, summed by day."""

from sqlalchemy import BigInteger, Boolean, Column, Float, Table, Text

from storage.tables.base import metadata

usage = Table(
    "usage",
    metadata,
    Column("day", Text, primary_key=True),  # 2027-01-31, in CHANCERY_TIME_ZONE
    Column("chat", Text, primary_key=True),
    Column("agent", Text, primary_key=True),
    Column("model", Text, primary_key=True),
    Column("unpriced", Boolean, primary_key=True),
    Column("calls", BigInteger, nullable=False),
    Column("failed", BigInteger, nullable=False),
    Column("cancelled", BigInteger, nullable=False),
    Column("prompt_tokens", BigInteger, nullable=False),
    Column("answer_tokens", BigInteger, nullable=False),
    Column("estimated", BigInteger, nullable=False),
    Column("seconds", Float, nullable=False),
    Column("cost", Float, nullable=False),
)
