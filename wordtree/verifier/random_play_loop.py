"""The inner loop of random play. It runs as plain Python, or is compiled if there is much to do.

A set of words is known by its *tally*, which is its size times ONE_WORD plus the sum of its words'
numbers, and by its *key*, which is the XOR of 63 random bits for each word. The buckets that the
picks make are merged in a hash table. Each slot of that table has a key, a tally and a chance.
"""

from typing import Any

ONE_WORD = 1 << 32
SLOT_SIZE = 4  # With one number to spare, no slot lies across two of the processor's cache lines.
SCRATCH_ARRAYS = 7
_INDEX = ONE_WORD - 1  # This mask also tells the compiler that an index is not negative.

Array = Any  # A NumPy array of one dimension, or a memoryview, which plain Python reads faster.


def deal_sets(
    step: int,
    facts: tuple[Array, ...],
    sets: tuple[Array, ...],
    merged: tuple[Array, ...],
    scratch: tuple[Array, ...],
    unwon: Array,
) -> tuple[int, int]:
    """Play every `step`th pick of each set, for as long as there is room for the buckets.

    Return how many sets were played, and how many different buckets of three or more words they
    made. `unwon` gains the weight and the games that this pick leaves, and then those that the next
    pick leaves of the buckets of two words.
    """
    labels, ranks, weights, in_net, word_keys = facts
    words, sizes, chances = sets
    table, table_chances, slots, new_words = merged
    picks, tally_of, key_of, firsts, tallies, keys, larger = scratch
    found = end = written = 0
    for number in range(len(sizes)):
        size = sizes[number]
        if size * size > min(3 * (len(slots) - found), len(new_words) - written):
            return number, found
        members = words[end : end + size]
        end += size

        # 1. Find the best words. Each of them wins its own game, and leaves the others unwon.
        weight = games = count = best = 0
        for word in members:
            weight, games = weight + weights[word], games + in_net[word]
            best = max(best, ranks[word])
        for word in members:
            picks[count] = word
            count += ranks[word] == best
        for pick in picks[:count]:
            unwon[0] += (weight - weights[pick]) * (chances[number] / count)
            unwon[1] += (games - in_net[pick]) * (chances[number] / count)

        # 2. List every pick's buckets of two words or more. These loops are kept free of branches.
        # `firsts` has each bucket's pick times ONE_WORD, plus its first word.
        buckets = played = 0
        for turn in range(number % min(step, count), count if games else 0, step):
            row, pick = labels[picks[turn] * len(ranks) :], picks[turn] * ONE_WORD
            played += 1
            for word in members:
                label = row[word]
                tally_of[label] += ONE_WORD + word
                key_of[label] ^= word_keys[word]
            for word in members:
                label, last = row[word], buckets & _INDEX
                tally, key = tally_of[label], key_of[label]
                tally_of[label] = key_of[label] = 0
                firsts[last], tallies[last], keys[last] = pick | word, tally, key
                buckets += tally >= 2 * ONE_WORD
        chance = chances[number] / max(played, 1)

        # 3. Of two words, the worse is left unwon by the next pick, or either if they are equal.
        count = weight = games = 0  # The last two are in halves.
        for bucket in range(buckets):
            is_pair, first = tallies[bucket] < 3 * ONE_WORD, firsts[bucket] & _INDEX
            other = (tallies[bucket] - first) * is_pair & _INDEX
            one = first if ranks[first] <= ranks[other] else other
            two = first if ranks[first] < ranks[other] else other
            weight += (weights[one] + weights[two]) * is_pair
            games += (in_net[one] + in_net[two]) * is_pair
            larger[count & _INDEX] = bucket
            count += not is_pair
        unwon[2] += weight * chance / 2
        unwon[3] += games * chance / 2

        # 4. Merge the larger buckets. The first loop only makes the processor fetch their slots.
        for bucket in larger[:count]:
            table[keys[bucket] & len(table) - SLOT_SIZE | 3] = 1
        for bucket in larger[:count]:
            tally, key = tallies[bucket], keys[bucket]
            slot = key & len(table) - SLOT_SIZE
            while table[slot + 1] and (table[slot] != key or table[slot + 1] != tally):
                slot = slot + SLOT_SIZE & len(table) - 1
            table_chances[slot + 2] += chance
            if not table[slot + 1]:
                table[slot], table[slot + 1], slots[found] = key, tally, slot
                row, found = labels[firsts[bucket] // ONE_WORD * len(ranks) :], found + 1
                label = row[firsts[bucket] & _INDEX]
                for word in members:
                    new_words[written & _INDEX] = word
                    written += row[word] == label
    return len(sizes), found
