"""What only Windows does. On Linux, .ci/windows runs these in Wine."""

import sys

collect_ignore_glob = [] if sys.platform == "win32" else ["test_*.py"]
