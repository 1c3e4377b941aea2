"""Has triton_server.py run one call with this process's streams, folder and environment."""

import marshal
import os
import socket
import sys

CANNOT_RUN = 75


def main():
    request = marshal.dumps((sys.argv[1:], os.getcwd(), dict(os.environ)))
    # A socket's path must be short, and the scratch folder's need not be.
    os.chdir(os.path.dirname(os.path.abspath(__file__)))
    with socket.socket(socket.AF_UNIX) as server:
        try:
            server.connect("socket")
            socket.send_fds(server, [len(request).to_bytes(4, "big")], [0, 1, 2])
            server.sendall(request)
            return server.recv(1)[0]
        except (OSError, IndexError) as problem:
            print(f"reduce: cannot run: the Triton process has gone ({problem})", file=sys.stderr)
            return CANNOT_RUN


if __name__ == "__main__":
    sys.exit(main())
