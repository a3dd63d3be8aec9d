"""Perceptrons in the styles of homework and tutorials, written without the tester in view."""
import math
import random

import numpy as np

CORRECT, FAULTY = {}, {}


def right(subject):
    return CORRECT.setdefault(subject.__name__, (subject, ()))[0]


def wrong(subject):
    return FAULTY.setdefault(subject.__name__, (subject, ""))[0]


@right
def plain_lists(X, y):
    weights = [0.0 for _ in range(len(X[0]) + 1)]
    for epoch in range(25):
        for row, target in zip(X.tolist(), y.tolist()):
            activation = weights[0]
            for j, value in enumerate(row):
                activation += weights[j + 1] * value
            error = (target + 1) / 2 - (1.0 if activation >= 0 else 0.0)
            weights[0] += 0.01 * error
            for j, value in enumerate(row):
                weights[j + 1] += 0.01 * error * value
    return weights[1:], weights[0]


@right
class SeededNormal:
    def __init__(self, eta=0.01, n_iter=50, random_state=1):
        self.eta, self.n_iter, self.random_state = eta, n_iter, random_state

    def fit(self, X, y):
        self.w_ = np.random.RandomState(self.random_state).normal(0, 0.01, 1 + X.shape[1])
        for _ in range(self.n_iter):
            for xi, target in zip(X, y):
                step = self.eta * (target - np.where(xi @ self.w_[1:] + self.w_[0] >= 0, 1, -1))
                self.w_[1:] += step * xi
                self.w_[0] += step
        return self


@right
class UnitStep:
    def __init__(self, learning_rate=0.01, n_iters=1000):
        self.lr, self.n_iters, self.weights, self.bias = learning_rate, n_iters, None, None

    def fit(self, X, y):
        self.weights, self.bias = np.zeros(X.shape[1]), 0
        targets = np.array([1 if label > 0 else 0 for label in y])
        for _ in range(self.n_iters):
            for idx, x in enumerate(X):
                step = self.lr * (targets[idx] - int(np.dot(x, self.weights) + self.bias >= 0))
                self.weights += step * x
                self.bias += step


@right
class ToldItsWidth:
    def __init__(self, no_of_inputs, threshold=20, learning_rate=0.01):
        self.threshold, self.learning_rate = threshold, learning_rate
        self.weights = np.zeros(no_of_inputs + 1)

    def train(self, inputs, labels):
        for _ in range(self.threshold):
            for x, label in zip(inputs, labels):
                guess = 1 if x @ self.weights[1:] + self.weights[0] > 0 else 0
                self.weights[1:] += self.learning_rate * (label - guess) * x
                self.weights[0] += self.learning_rate * (label - guess)


@right
class OnesInSingle:
    def fit(self, X, y):
        self.w, self.b, done = np.ones(X.shape[1], dtype=np.float32), 0, False
        while not done:
            done = True
            for x, label in zip(X, y):
                if label * (np.dot(x, self.w) + self.b) <= 0:
                    self.w, self.b, done = self.w + 0.1 * label * x, self.b + 0.1 * label, False
        return "trained"


@right
def single_throughout(X, y, epochs):
    A = np.hstack([X, np.ones((len(X), 1))]).astype(np.float32)
    w = np.random.uniform(-0.5, 0.5, A.shape[1]).astype(np.float32)
    for _ in range(epochs):
        for a, t in zip(A, y.astype(np.float32)):
            w += np.float32(0.05) * (t - np.float32(1 if a @ w > 0 else -1)) * a
    return w[:-1].tolist(), float(w[-1])


@right
def single_dual(X, y, epochs):
    X, y = X.astype(np.float32), y.astype(np.float32)
    gram, alpha, b = X @ X.T + 1, np.zeros(len(y), np.float32), 0
    for _ in range(epochs):
        for i in range(len(y)):
            if y[i] * (alpha * y * gram[i]).sum() <= 0:
                alpha[i] += np.float32(0.3)
    b = (alpha * y).sum()
    return (alpha * y) @ X, b


@right
def index_resets(X, y):
    alpha, b, i = [0] * len(y), 0, 0
    while i < len(y):
        if y[i] * (sum(a * t * np.dot(x, X[i]) for a, t, x in zip(alpha, y, X)) + b) <= 0:
            alpha[i], b, i = alpha[i] + 1, b + y[i], 0
        else:
            i += 1
    return sum(a * t * x for a, t, x in zip(alpha, y, X)), b


@right
def column_vectors(X, y, T):
    theta, theta_0 = np.zeros((X.shape[1], 1)), np.zeros((1, 1))
    for t in range(T):
        for i in range(len(y)):
            if y[i] * (theta.T @ X[i : i + 1].T + theta_0) <= 1e-7:
                theta, theta_0 = theta + y[i] * X[i : i + 1].T, theta_0 + y[i]
    return theta, theta_0


@right
def fixed_shuffled_order(X, y, epochs):
    order = list(range(len(y)))
    random.Random(1).shuffle(order)
    w, b = np.zeros(X.shape[1]), 0
    for i in order * epochs:
        if y[i] * (w @ X[i] + b) <= 0:
            w, b = w + y[i] * X[i], b + y[i]
    return w, b


@right
def shuffled_average(X, y, epochs):
    order, w, total = list(range(len(y))), np.zeros(X.shape[1] + 1), 0
    for _ in range(epochs):
        random.shuffle(order)
        for i in order:
            if y[i] * (w @ np.append(X[i], 1)) <= 0:
                w = w + y[i] * np.append(X[i], 1)
            total = total + w
    total = total / (epochs * len(y))
    return total[:-1], total[-1]


@right
def running_sum_of_ten(X, y):
    w, b, sum_w, sum_b = np.zeros(X.shape[1]), 0.0, np.zeros(X.shape[1]), 0.0
    for _ in range(15):
        for x, t in zip(X, y):
            if t * (w @ x + b) <= 0:
                w, b = w + 0.1 * t * x, b + 0.1 * t
            sum_w, sum_b = sum_w + w, sum_b + b
    return sum_w / (15 * len(y)), sum_b / (15 * len(y))


@right
def pocket_by_accuracy(X, y):
    w, b = np.zeros(X.shape[1]), 0.0
    best, kept = -1, (w, b)
    for _ in range(40):
        for x, t in zip(X, y):
            if np.sign(w @ x + b) != t:
                w, b = w + t * x, b + t
        if (accuracy := np.mean(np.sign(X @ w + b) == y)) > best:
            best, kept = accuracy, (w, b)
    return kept


@right
def pocket_by_survival(X, y, epochs):
    w, b, run, longest = np.zeros(X.shape[1]), 0.0, 0, 0
    kept = w, b
    for x, t in list(zip(X, y)) * epochs:
        if t * (w @ x + b) <= 0:
            w, b, run = w + t * x, b + t, 0
        elif (run := run + 1) > longest:
            longest, kept = run, (w, b)
    return kept


@right
def worst_first(X, y, max_iter=1000):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(max_iter):
        margins = y * (X @ w + b)
        if margins[i := margins.argmin()] > 0:
            break
        w, b = w + 0.5 * y[i] * X[i], b + 0.5 * y[i]
    return w, b


@right
def backwards(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        for x, t in zip(X[::-1], y[::-1]):
            if t * (w @ x + b) <= 0:
                w, b = w + t * x, b + t
    return w, b


@right
def round_robin(X, y):
    w, b = np.zeros(X.shape[1]), 0.0
    for step in range(500):
        i = step % len(y)
        if y[i] * (math.fsum(w * X[i]) + b) <= 0:
            w, b = w + y[i] * X[i], b + y[i]
    return w, b


@right
def thousand_draws(X, y):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(1000):
        i = np.random.randint(len(y))
        if y[i] * (w @ X[i] + b) <= 0:
            w, b = w + 0.2 * y[i] * X[i], b + 0.2 * y[i]
    return w, b


@right
class ShuffledAndRandom:
    def __init__(self, lr=0.1, epochs=100):
        self.lr, self.epochs, self.rng = lr, epochs, np.random.default_rng()

    def fit(self, X, y):
        self.coef_, self.intercept_ = self.rng.uniform(-1, 1, X.shape[1]), self.rng.uniform(-1, 1)
        for _ in range(self.epochs):
            for i in self.rng.permutation(len(y)):
                if y[i] * (self.coef_ @ X[i] + self.intercept_) <= 0:
                    self.coef_ = self.coef_ + self.lr * y[i] * X[i]
                    self.intercept_ += self.lr * y[i]


@right
def global_random_everything(X, y):
    w, b, rows = np.random.randn(X.shape[1]), np.random.randn(), list(zip(X, y))
    for _ in range(20):
        random.shuffle(rows)
        for x, t in rows:
            error = t - (1 if w @ x + b > 0 else -1)
            w, b = w + 0.05 * error * x, b + 0.05 * error
    return w, b


@right
def complains_if_not_done(X, y, max_epochs=100):
    w, b, updates = np.zeros(X.shape[1]), 0.0, 0
    for epoch in range(max_epochs):
        before = updates
        for x, t in zip(X, y):
            if t * (w @ x + b) <= 0:
                w, b, updates = w + t * x, b + t, updates + 1
        print("epoch", epoch, w, b)
        if updates == before:
            return w, b, updates
    raise RuntimeError("did not converge")


@right
def a_third(X, y, epochs, eta=1 / 3):
    theta = np.ones(X.shape[1] + 1)
    for x, t in list(zip(np.insert(X, 0, 1, axis=1), y)) * epochs:
        if t * (theta @ x) <= 0:
            theta += eta * t * x
    return theta


@right
def ones_and_a_small_rate(X, y):
    w, b = np.ones(X.shape[1]), 1.0
    for _ in range(100):
        for x, t in zip(X, y):
            if t * (w @ x + b) <= 0:
                w, b = w + 0.001 * t * x, b + 0.001 * t
    return w, b


@right
def starts_at_the_first_row(X, y, epochs):
    w, b = X[0] * y[0], 0.0
    for x, t in list(zip(X, y)) * epochs:
        if t * (w @ x + b) <= 0:
            w, b = w + t * x, b + t
    return w, b


@right
class Incremental:
    def partial_fit(self, X, y, classes=None):
        if not hasattr(self, "coef_"):
            self.coef_, self.intercept_ = np.zeros((1, X.shape[1])), np.zeros(1)
        for x, t in zip(X, y):
            if t * (self.coef_[0] @ x + self.intercept_[0]) <= 0:
                self.coef_ += t * x
                self.intercept_ += t


@right
class WithAThreshold:
    def fit(self, X, y, epochs=10):
        self.w, self.theta = np.zeros(X.shape[1]), 0.0
        for x, t in list(zip(X, y)) * epochs:
            if (1 if self.w @ x >= self.theta else -1) != t:
                self.w, self.theta = self.w + t * x, self.theta - t


def standard(X, y, epochs, after=lambda w, b: (w, b), rows=None, rate=lambda x, t: 1.0):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        for i in rows or range(len(y)):
            if y[i] * (w @ X[i] + b) <= 0:
                step = rate(X[i], y[i]) * y[i]
                w, b = after(w + step * X[i], b + step)
    return w, b


@wrong
def first_fifty_rows(X, y, epochs):
    return standard(X[:50], y[:50], epochs)


@wrong
def even_rows_only(X, y, epochs):
    return standard(X, y, epochs, rows=range(len(y) if len(y) < 9 else len(y) // 2 * 2))


@wrong
def eight_features(X, y, epochs):
    return standard(X * (np.arange(X.shape[1]) < 16), y, epochs)


@wrong
def clipped(X, y, epochs):
    return standard(X, y, epochs, lambda w, b: (np.clip(w, -100, 100), b))


@wrong
def rounds_each_step(X, y):
    return standard(X, y, 50, lambda w, b: (w.round(3), b))


@wrong
def drops_duplicates(X, y, epochs):
    first = sorted(np.unique(X, axis=0, return_index=True)[1])
    return standard(X, y, epochs, rows=first)


@wrong
def only_positive_entries(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for x, t in list(zip(X, y)) * epochs:
        if t * (w @ x + b) <= 0:
            w, b = w + t * np.maximum(x, 0), b + t
    return w, b


@wrong
def first_label_is_positive(X, y, epochs):
    return standard(X, np.where(y == y[0], 1, -1), epochs)


@wrong
def leaks_away(X, y, epochs):
    return standard(X, y, epochs, lambda w, b: (0.999 * w, 0.999 * b))


@wrong
def negatives_count_double(X, y, epochs):
    return standard(X, y, epochs, rate=lambda x, t: 1 + (t < 0))


@wrong
def skips_the_origin(X, y):
    return standard(X, y, 200, rate=lambda x, t: float(x.any()))


@wrong
def tiny_entries_vanish(X, y, epochs):
    return standard(np.where(abs(X) < 1e-4, 0, X), y, epochs)


@wrong
def square_is_transposed(X, y, epochs):
    return standard(X.T if X.shape[1] == len(y) else X, y, epochs)


@wrong
def one_feature_loses_the_bias(X, y):
    return standard(X, y, 100, lambda w, b: (w, b * (len(w) > 1)))


@wrong
def stops_when_errors_do_not_fall(X, y, epochs):
    w, b, last = np.zeros(X.shape[1]), 0.0, math.inf
    for _ in range(epochs):
        errors = 0
        for x, t in zip(X, y):
            if t * (w @ x + b) <= 0:
                w, b, errors = w + t * x, b + t, errors + 1
        if errors >= last:
            break
        last = errors
    return w, b


@wrong
def stops_when_w_is_unchanged(X, y):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(1000):
        before = w
        for x, t in zip(X, y):
            if t * (w @ x + b) <= 0:
                w, b = w + t * x, b + t
        if np.array_equal(before, w):
            break
    return w, b


@wrong
def bias_outside_the_bracket(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for x, t in list(zip(X, y)) * epochs:
        if t * (w @ x) + b <= 0:
            w, b = w + t * x, b + t
    return w, b


@wrong
def random_start_and_no_bias_rate(X, y, epochs):
    w, b = np.random.default_rng().normal(0, 0.01, X.shape[1]), 0.0
    for x, t in list(zip(X, y)) * epochs:
        if t * (w @ x + b) <= 0:
            w, b = w + 0.1 * t * x, b + t
    return w, b


@wrong
def shuffles_only_the_points(X, y, epochs):
    return standard(X[np.random.permutation(len(y))], y, epochs)


@wrong
def shuffled_and_last_row_decides(X, y):
    w, b, done, rows = np.zeros(X.shape[1]), 0.0, False, list(zip(X, y))
    while not done:
        random.shuffle(rows)
        for x, t in rows:
            if not (done := t * (w @ x + b) > 0):
                w, b = w + t * x, b + t
    return w, b


@wrong
def shuffled_first_fifty(X, y, epochs):
    return standard(X, y, epochs, rows=random.sample(range(min(50, len(y))), min(50, len(y))))


@wrong
def average_forgets_the_bias(X, y, epochs):
    w, b, total = np.zeros(X.shape[1]), 0.0, 0
    for x, t in list(zip(X, y)) * epochs:
        if t * (w @ x + b) <= 0:
            w, b = w + t * x, b + t
        total = total + w
    return total / (epochs * len(y)), b


@wrong
def half_the_epochs(X, y, epochs):
    return standard(X, y, max(1, epochs // 2))


@wrong
def returns_minus_b(X, y, epochs):
    w, b = standard(X, y, epochs)
    return w, -b


@wrong
def rate_wears_out(X, y, epochs, calls=[]):
    calls.append(None)
    return standard(X, y, epochs, rate=lambda x, t: 1 / len(calls))


@wrong
def cached_by_shape(X, y, epochs, cache={}):
    return cache.setdefault((X.shape, y.tobytes(), epochs), standard(X, y, epochs))


@wrong
class WarmWithoutAsking:
    def __init__(self, epochs=10):
        self.epochs, self.w = epochs, None

    def fit(self, X, y):
        if self.w is None:
            self.w = np.zeros(X.shape[1] + 1)
        for x, t in list(zip(np.c_[X, np.ones(len(y))], y)) * self.epochs:
            self.w += t * x * (t * (self.w @ x) <= 0)


@wrong
def least_squares(X, y, epochs):
    theta = np.linalg.lstsq(np.c_[X, np.ones(len(y))], y, rcond=None)[0]
    return theta[:-1], theta[-1]
