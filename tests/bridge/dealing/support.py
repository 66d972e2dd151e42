import numpy as np
from scipy.stats import chi2, chi2_contingency

from fiftytwo.bridge import Batch, deal_batches
from fiftytwo.bridge.dealing.request import DealRequest
from fiftytwo.bridge.dealing.search import Search
from fiftytwo.jobs.executor import Executor

# Tests are seeded, so this is the chance that a sound change of the stream fails one check.
UNLIKELY = 1e-5


def dealt(condition=None, n=1000, seed=1, **options):
    """All the deals in one batch."""
    batches = deal_batches(condition, n, seed=seed, **options)
    return Batch(np.concatenate([batch.holdings for batch in batches]))


def search(script, **request):
    return Search(script, DealRequest(**request), Executor())


def fits(observed, probabilities):
    """The p-value of some counts against exact probabilities, with the rare cells pooled."""
    observed = np.asarray(observed, float)
    expected = np.asarray(probabilities, float) * observed.sum()
    assert not observed[expected == 0].any()
    rare = expected < 10
    observed = np.append(observed[~rare], observed[rare].sum())
    expected = np.append(expected[~rare], expected[rare].sum())
    if expected[-1] < 10:
        observed[-2], expected[-2] = observed[-2:].sum(), expected[-2:].sum()
        observed, expected = observed[:-1], expected[:-1]
    return chi2.sf(((observed - expected) ** 2 / expected).sum(), len(observed) - 1)


def alike(first, second):
    """The p-value of two samples of whole numbers coming from one distribution."""
    _, numbers = np.unique(np.append(first, second), return_inverse=True)
    size = numbers.max() + 1
    table = np.array(
        [np.bincount(part, minlength=size) for part in np.split(numbers, [len(first)])]
    )
    common = table.sum(axis=0) * min(len(first), len(second)) >= 10 * len(numbers)
    table = np.column_stack([table[:, common], table[:, ~common].sum(axis=1)])
    table = table[:, table.sum(axis=0) * min(len(first), len(second)) >= 10 * len(numbers)]
    return chi2_contingency(table).pvalue if table.shape[1] > 1 else 1.0
