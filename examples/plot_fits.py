"""Chart how the strength of South's hand changes North-South's chance of an eight-card major fit.

Run it as `python plot_fits.py fits.png`.
"""

import sys

import numpy as np
from matplotlib.figure import Figure

from fiftytwo.bridge import deal_batches, ns, south

FIT = (ns.spades >= 8) | (ns.hearts >= 8)
POINTS = np.arange(26)

hands, fits = np.zeros((2, 38))
for batch in deal_batches(n=5_000_000, seed=1):
    points = batch.evaluate(south.hcp)
    hands += np.bincount(points, minlength=38)
    fits += np.bincount(points, batch.evaluate(FIT), minlength=38)

share = fits[POINTS] / hands[POINTS]
figure = Figure()
axes = figure.subplots()
axes.errorbar(POINTS, 100 * share, 100 * np.sqrt(share * (1 - share) / hands[POINTS]), fmt="o")
axes.set(xlabel="South's high-card points", ylabel="% with a major fit, and its standard error")
figure.savefig(sys.argv[1] if sys.argv[1:] else "fits.png")
print(f"{fits.sum() / hands.sum():.1%} of deals have a major fit")
