"""What the benchmarks share: a stopwatch, a memory gauge and a table."""

import resource
import sys
import timeit


def milliseconds(*functions, seconds=0.5):
    """The best time of each function. They take turns, so a busy moment hits them all."""
    first = [timeit.timeit(function, number=1) for function in functions]  # also compiles
    best = [float("inf")] * len(functions)
    for _ in range(3):
        for index, function in enumerate(functions):
            once = min(first[index], best[index])
            if once < 5 or best[index] == float("inf"):
                repeat = max(1, int(seconds / 3 / once))
                best[index] = min(best[index], *timeit.repeat(function, number=1, repeat=repeat))
    return [1000 * time for time in best]


def peak_gigabytes():
    """The most memory that this process has held."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e9 if sys.platform == "darwin" else 1e6)


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_head(*names):
    print()
    print_row(*names)
    print_row(*["---"] * len(names))
