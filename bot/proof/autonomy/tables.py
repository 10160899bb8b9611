"""Where each topic stands."""

from sqlalchemy.orm import Mapped, mapped_column

from knowledge.store.tables import Base


class StandingRow(Base):
    """Agents' verdicts on one reader's answers on a topic. `evidence` weighs them."""

    __tablename__ = "standings"

    account: Mapped[str] = mapped_column(primary_key=True)
    topic: Mapped[str] = mapped_column(primary_key=True)
    reader: Mapped[str] = mapped_column(primary_key=True)
    verdicts: Mapped[int] = mapped_column(default=0)
    errors: Mapped[int] = mapped_column(default=0)
    suspicion: Mapped[float | None]
