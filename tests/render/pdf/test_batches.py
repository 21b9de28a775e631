from hexkit.render.pdf.batches import batches


def test_batches_keep_the_order_and_are_near_their_size():
    names = [f"person-{number}" for number in range(1000)]
    found = batches(names, 16, str)
    assert [name for batch in found for name in batch] == names
    assert all(8 <= len(batch) <= 32 for batch in found[:-1])
    assert 12 < 1000 / len(found) < 20


def test_a_new_item_changes_few_batches():
    names = [f"person-{number}" for number in range(400)]
    before = batches(names, 16, str)
    changed = [
        sum(batch not in before for batch in batches([*names[:at], "new", *names[at:]], 16, str))
        for at in range(0, 400, 5)
    ]
    assert sum(changed) / len(changed) < 1.5
