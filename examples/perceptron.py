"""Two subjects for `exactperc test`: one that is right, and one with a common slip."""
import numpy as np


def train(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        for x, label in zip(X, y):
            if label * (w @ x + b) <= 0:
                w, b = w + label * x, b + label
    return w, b


def slipped(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        for x, label in zip(X, y):
            if label * (w @ x + b) <= 0:
                for j in range(len(w)):
                    w[j] += label * x[j]
                    b += label
    return w, b
