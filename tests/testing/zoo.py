"""Perceptrons of every known convention, and with every known fault."""
import random
from fractions import Fraction

import numpy as np

CORRECT, FAULTY = {}, {}


def correct(*words):
    """The words must appear in the convention that is named."""
    return lambda subject: CORRECT.setdefault(subject.__name__, (subject, words))[0]


def faulty(words):
    return lambda subject: FAULTY.setdefault(subject.__name__, (subject, words))[0]


def loop(X, y, epochs, rate=1.0, wrong=lambda score, label: score * label <= 0, start=0.0, b=0.0):
    w = np.zeros(X.shape[1], X.dtype) + start
    for _ in range(epochs):
        clean = True
        for x, label in zip(X, y.tolist()):
            if wrong(x @ w + b, label):
                w, b, clean = w + rate * label * x, b + rate * label, False
        if clean:
            break
    return w, b


@correct("textbook", "cyclic", "rate 1,", "zero start")
def textbook(X, y, epochs):
    return loop(X, y, epochs)


@correct("textbook")
def in_fractions(X, y, epochs):
    exact = np.array([[Fraction(repr(v)) for v in x] for x in X.tolist()])
    return loop(exact, y, epochs, rate=1, start=0, b=0)


@correct("textbook")
def no_limit(X, y):
    return loop(X, y, 10**9)


@correct("at most 10 epochs", "rate 1/100,")
def ten_epochs(X, y):
    return loop(X, y, 10, 0.01)


@correct("single precision", "rate 1/10,")
def single(X, y, epochs):
    return loop(X.astype(np.float32), y, epochs, np.float32(0.1), b=np.float32(0))


@correct("rate 1/100000,")
def tiny_rate(X, y, epochs):
    return loop(X, y, epochs, 1e-5)


@correct("start (0.5, 0.5; 0)", "rate 1/10,")
def shogun(X, y, epochs):
    return loop(X, y, epochs, 0.1, start=1 / X.shape[1])


@correct("start (1, 1; 0)")
def ones(X, y):
    return loop(X, y, 10**9, 0.1, start=1.0)


@correct("b = 1")
def bias_starts_at_one(X, y, epochs):
    return loop(X, y, epochs, b=1.0)


@correct("a tie predicts negative")
def predicts_negative(X, y, epochs):
    return loop(X, y, epochs, wrong=lambda score, label: (score > 0) != (label > 0))


@correct("cyclic")
def tiny_threshold(X, y, epochs):
    return loop(X, y, epochs, wrong=lambda score, label: score * label <= 1e-7)


@correct("margin threshold 1")
def margin(X, y, epochs):
    return loop(X, y, epochs, wrong=lambda score, label: score * label < 1)


@correct("cyclic")
def seeded_start(X, y, epochs):
    return loop(X, y, epochs, 0.1, start=np.random.rand(X.shape[1]), b=np.random.rand())


@correct("a new random start")
def unseeded_start(X, y, epochs):
    return loop(X, y, epochs, 0.1, start=np.random.default_rng().normal(0, 0.01, X.shape[1]))


@correct("restart")
def restart_vectorised(X, y):
    Z = np.c_[X, np.ones(len(X))] * y[:, None]
    theta = np.zeros(Z.shape[1])
    while (wrong := np.flatnonzero(Z @ theta <= 0)).size:
        theta += Z[wrong[0]]
    return theta[:-1], theta[-1]


@correct("stay")
def stay(X, y, epochs):
    w, b = [0.0] * len(X[0]), 0.0
    for _ in range(epochs):
        for x, label in zip(X.tolist(), y.tolist()):
            while label * (sum(p * q for p, q in zip(w, x)) + b) <= 0:
                w, b = [p + label * q for p, q in zip(w, x)], b + label
    return w, b


@correct("cannot be followed")
def random_wrong_row(X, y):
    w, b, source = np.zeros(X.shape[1]), 0.0, random.Random()
    while wrong := [i for i in range(len(y)) if y[i] * (X[i] @ w + b) <= 0]:
        i = source.choice(wrong)
        w, b = w + y[i] * X[i], b + y[i]
    return w, b


@correct("cannot be followed")
def random_draws(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs * len(y)):
        i = random.randrange(len(y))
        if y[i] * (X[i] @ w + b) <= 0:
            w, b = w + 0.1 * y[i] * X[i], b + 0.1 * y[i]
    return w, b


def shuffled_loop(X, y, epochs, skip=0, bias_rate=1):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        for i in np.random.default_rng().permutation(len(y) - skip):
            if y[i] * (X[i] @ w + b) <= 0:
                w, b = w + y[i] * X[i], b + bias_rate * y[i]
    return w, b


@correct("cannot be followed")
def unseeded_shuffle(X, y, epochs):
    return shuffled_loop(X, y, epochs)


def dual_loop(X, y, epochs, rate, bias_rate, every=False):
    alpha, b, gram = np.zeros(len(y)), 0.0, X @ X.T
    for _ in range(epochs):
        for i in range(len(y)):
            if y[i] * (alpha * y @ gram[i] + b) <= 0:
                alpha[slice(None) if every else i] += rate
                b += bias_rate * y[i]
    return alpha * y @ X, b


@correct("rate 1/10,")
def dual(X, y, epochs):
    return dual_loop(X, y, epochs, 0.1, 0.1)


@correct("times (y − prediction)")
def sign_of_zero_is_zero(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        for x, label in zip(X, y):
            error = 0.5 * (label - np.sign(x @ w + b))
            w, b = w + error * x, b + error
    return w, b


@correct("a tie predicts positive", "rate 1/50,", "bias first")
class ErrorRule:
    def __init__(self, eta=0.01, n_iter=10):
        self.eta, self.n_iter = eta, n_iter

    def fit(self, X, y):
        self.w_ = np.zeros(1 + X.shape[1])
        for _ in range(self.n_iter):
            for x, label in zip(X, y):
                change = self.eta * (label - (1 if x @ self.w_[1:] + self.w_[0] >= 0 else -1))
                self.w_ += change * np.r_[1, x]
        return self


@correct("labels 0/1", "bias input −1")
class ZeroOneWithMinusOneInput:
    def fit(self, X, y, epochs=20):
        self.weights = np.zeros(1 + X.shape[1])
        for _ in range(epochs):
            for x, label in zip(np.c_[-np.ones(len(X)), X], y):
                self.weights += 0.25 * (label - (x @ self.weights > 0)) * x


@correct("pocket")
def pocket(X, y, epochs):
    Z = np.c_[X, np.ones(len(X))] * y[:, None]
    theta = best = np.zeros(Z.shape[1])
    for z in np.tile(Z, (epochs, 1)):
        if z @ theta <= 0:
            theta = theta + z
            best = theta if (Z @ theta <= 0).sum() < (Z @ best <= 0).sum() else best
    return best[:-1], best[-1]


@correct("cannot be followed")
def random_pocket(X, y, max_updates=50):
    Z = np.c_[X, np.ones(len(X))] * y[:, None]
    theta = best = np.zeros(Z.shape[1])
    for _ in range(max_updates):
        if (wrong := np.flatnonzero(Z @ theta <= 0)).size:
            theta = theta + Z[np.random.choice(wrong)]
            best = theta if (Z @ theta <= 0).sum() < (Z @ best <= 0).sum() else best
    return best[:-1], best[-1]


@correct("averaged")
def averaged(X, y, epochs):
    Z = np.c_[X, np.ones(len(X))] * y[:, None]
    theta, cached, clock = np.zeros(Z.shape[1]), np.zeros(Z.shape[1]), 1
    for z in np.tile(Z, (epochs, 1)):
        if z @ theta <= 0:
            theta, cached = theta + z, cached + clock * z
        clock += 1
    return (theta - cached / clock)[:-1], (theta - cached / clock)[-1]


@correct("averaged before each visit", "a tie predicts positive", "at most 5 epochs")
def tagger(X, y):
    """One vector for each class, the greater label winning a tie, averaged."""
    inputs = np.c_[X, np.ones(len(X))]
    own = {label: np.zeros(inputs.shape[1]) for label in (-1, 1)}
    total = np.zeros(inputs.shape[1])
    for x, label in [*zip(inputs, y)] * 5:
        total += own[1] - own[-1]
        if (guess := max(own, key=lambda name: (own[name] @ x, name))) != label:
            own[label], own[guess] = own[label] + x, own[guess] - x
    return total[:-1] / (5 * len(y)), total[-1] / (5 * len(y))


@correct("at epoch t")
def decaying(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for epoch in range(epochs):
        w, b = loop(X, y, 1, 0.5 / (1 + epoch), start=w, b=b)
    return w, b


@correct("textbook")
def every_epoch(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        w, b = loop(X, y, 1, start=w, b=b)
        yield w, b


@faulty("plateau")
def plateau(X, y, epochs):
    w, b, best, stalled = np.zeros(X.shape[1]), 0.0, np.inf, 0
    for _ in range(epochs):
        loss = 0
        for x, label in zip(X, y):
            if (score := label * (x @ w + b)) <= 0:
                w, b, loss = w + label * x, b + label, loss - score
        stalled, best = stalled + 1 if loss > best - 1e-3 * len(y) else 0, min(best, loss)
        if stalled == 5:
            break
    return w, b


@faulty("bias step")
def small_bias_step(X, y, epochs):
    return dual_loop(X, y, epochs, 1, 0.01)


@faulty("bias step")
def dual_forgets_the_rate(X, y, epochs):
    return dual_loop(X, y, epochs, 0.5, 1)


@faulty("never leave zero")
def never_leaves_zero(X, y, epochs):
    return np.zeros(X.shape[1]), 0.0


@faulty("a tie never updates")
def tie_never_updates(X, y, epochs):
    return loop(X, y, epochs, wrong=lambda score, label: score * label < 0, start=1.0)


@faulty("−3")
def zero_one_assumed(X, y, epochs):
    return loop(X, 2 * y - 1, epochs)


@faulty("0/1 labels")
def zero_one_error_rule(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for x, label in [*zip(X, y)] * epochs:
        error = label - (x @ w + b >= 0)
        w, b = w + error * x, b + error
    return w, b


@faulty("once per feature")
def bias_per_feature(X, y, epochs):
    return dual_loop(X, y, epochs, 1, X.shape[1])


@faulty("before any update")
def scored_at_once(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        wrong = y * (X @ w + b) <= 0
        w, b = w + y[wrong] @ X[wrong], b + y[wrong].sum()
    return w, b


@faulty("predicted signs")
def stops_on_signs(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        w, b = loop(X, y, 1, start=w, b=b)
        if (np.where(X @ w + b >= 0, 1, -1) == y).all():
            break
    return w, b


@faulty("wrong sign")
def sign_reversed(X, y, epochs):
    return loop(X, y, epochs, -1.0)


@faulty("first row")
def first_row_skipped(X, y, epochs):
    return loop(X[1:], y[1:], epochs)


@faulty("last row is skipped")
def last_row_skipped(X, y):
    return loop(X[:-1], y[:-1], 1000)


@faulty("last row alone")
def last_row_decides(X, y):
    w, b, done = np.zeros(X.shape[1]), 0.0, False
    while not done:
        for x, label in zip(X, y):
            if not (done := label * (x @ w + b) > 0):
                w, b = w + label * x, b + label
    return w, b


@faulty("every α")
def every_alpha(X, y, epochs):
    return dual_loop(X, y, epochs, 1, 1, every=True)


@faulty("limit is ignored")
def limit_ignored(X, y, epochs):
    return loop(X, y, 1000)


@faulty("too few")
def one_epoch_short(X, y, epochs):
    return loop(X, y, epochs - 1)


@faulty("almost at once")
def returns_after_one_pass(X, y):
    return loop(X, y, 1)


@faulty("never updated")
def no_bias(X, y, epochs):
    return dual_loop(X, y, epochs, 1, 0)


@faulty("caller's array")
def changes_its_input(X, y, epochs):
    result = loop(X, y, epochs)
    X *= y[:, None]
    return result


@faulty("keeps state")
def remembers(X, y, epochs, kept={}):
    w, b = kept.get(X.shape[1], (0.0, 0.0))
    kept[X.shape[1]] = loop(X, y, epochs, start=w, b=b)
    return kept[X.shape[1]]


@faulty("second fit")
class KeepsItsBias:
    b = 0.0

    def fit(self, X, y, epochs):
        self.w, self.b = loop(X, y, epochs, b=self.b)


@faulty("")
def integer_points(X, y, epochs):
    return loop(X.astype(int).astype(float), y, epochs)


@faulty("stops with rows still wrong")
def shuffle_misses_a_row(X, y, epochs):
    return shuffled_loop(X, y, epochs, skip=1)


@faulty("bias")
def shuffle_with_a_double_bias_step(X, y):
    return shuffled_loop(X, y, 30, bias_rate=2)


def with_habits(
    rate=1.0,
    schedule=lambda epoch: 1,
    margin=0.0,
    ties_up=False,
    bias=0.0,
    spread=0.0,
    shuffle=False,
    bias_rate=1,
    skip=0,
    most=10**9,
):
    """A subject with any mix of habits. The last three are slips."""
    source = np.random.default_rng(7)  # shared by all calls, so that no run can be replayed

    def train(X, y, epochs):
        w, b, count = source.normal(0, spread, X.shape[1]), bias, len(y) - skip
        for epoch in range(1, min(epochs, most) + 1):
            step = rate * schedule(epoch)
            for i in source.permutation(count) if shuffle else range(count):
                score = X[i] @ w + b
                if (score >= 0) != (y[i] > 0) if ties_up else y[i] * score <= margin:
                    w, b = w + step * y[i] * X[i], b + bias_rate * step * y[i]
        return w, b

    return train


def decaying_loop(X, y, epochs, order=np.arange, at_visit=1.0, at_update=1.0, at_epoch=1.0):
    theta = np.zeros(X.shape[1] + 1)
    for _ in range(epochs):
        theta *= at_epoch
        for z in (y[:, None] * np.c_[X, np.ones(len(y))])[order(len(y))]:
            theta *= at_visit
            if z @ theta <= 0:
                theta = at_update * theta + z
    return theta[:-1], theta[-1]


@faulty("shrink")
def decays_at_each_visit(X, y, epochs):
    return decaying_loop(X, y, epochs, at_visit=0.999)


@faulty("shrink")
def decays_at_each_epoch(X, y, epochs):
    return decaying_loop(X, y, epochs, at_epoch=0.9)


@faulty("shrink")
def shuffles_and_decays(X, y, epochs):
    return decaying_loop(X, y, epochs, np.random.default_rng().permutation, at_visit=0.99)


@faulty("uneven")
def decays_at_each_update(X, y, epochs):
    return decaying_loop(X, y, epochs, at_update=0.99)


@faulty("uneven")
def shuffles_and_decays_at_each_update(X, y, epochs):
    return decaying_loop(X, y, epochs, np.random.default_rng().permutation, at_update=0.99)


@faulty("")
def constant(X, y):
    return np.ones(X.shape[1]), 1.0


@faulty("")
def guesses(X, y):
    return np.random.default_rng().normal(size=X.shape[1]), 0.0


@faulty("crashes")
def only_two_features(X, y, epochs):
    return loop(X, y, epochs, start=np.zeros(2))
