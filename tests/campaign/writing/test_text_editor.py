from hexkit.campaign.writing.text_editor import TextEditor


def test_lines_that_stay_keep_their_own_ends_between_those_that_change():
    ends = [("\r\n", "\n", "\n")[n % 3] for n in range(3000)]
    editor = TextEditor(
        "key/long.md", "".join(f"To 0304, {n}.\r\n{end}" for n, end in enumerate(ends)).encode()
    )
    editor.text = editor.text.replace("0304", "1314")
    assert editor.to_bytes().decode() == "".join(f"To 1314, {n}.\r\n{end}" for n, end in enumerate(ends))


def test_a_new_line_takes_the_files_end_and_shifts_no_other():
    editor = TextEditor("key/short.md", b"a\r\n\nb\n\r\nc")
    editor.text = "a\n\n\nb\n\nc"
    assert editor.to_bytes() == b"a\r\n\n\r\nb\n\r\nc"
