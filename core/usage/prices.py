"""What tokens cost."""

from collections.abc import Mapping

Prices = Mapping[str, tuple[float, float]]  # by model: of a million tokens in, and out


def cost_of(prices: Prices, model: str, read: int, written: int) -> float:
    """0 for a model without a price."""
    price_in, price_out = prices.get(model, (0.0, 0.0))
    return (read * price_in + written * price_out) / 1e6
