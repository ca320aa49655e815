"""The plain duel as a script, on d20 or on nothing. Prints the seconds taken and the first's share of wins."""

import random
import sys
import time
from collections.abc import Callable


def first_wins(to_hit: Callable[[], int], blade: Callable[[], int]) -> bool:
    hp, target = [20, 28], 1
    while True:
        total = to_hit()
        if total >= 15:
            base = 7 if total >= 25 else blade()
            hp[target] -= (base // 2 if total < 20 else base) + 4
            if hp[target] <= 0:
                return target == 1
        target = 1 - target


def main(roller: str, fights: int) -> None:
    if roller == "d20":
        import d20

        dice = (lambda: d20.roll("1d20+5").total, lambda: d20.roll("1d6+1").total)
    else:
        dice = (lambda: random.randint(1, 20) + 5, lambda: random.randint(1, 6) + 1)
    start = time.process_time()
    wins = sum(first_wins(*dice) for _ in range(fights))
    print(time.process_time() - start, wins / fights)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
