"""The exact perceptron: rules, runs, traces, Novikoff's bound and the search over orders."""
