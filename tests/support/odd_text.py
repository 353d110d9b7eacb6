"""Text that is almost a command, a path or a rule."""

from hypothesis import strategies as st

_PIECES = 'npm run uv -m -- - * ` " not Run . / src/ a.py { 测试 = ...'
ANY_TEXT = st.text(max_size=40) | st.lists(st.sampled_from(_PIECES.split()), max_size=9).map(" ".join)
