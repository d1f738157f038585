"""Certificates that sign themselves, made as a test needs them."""

import shutil
import subprocess

import pytest


def certify(folder, name="IP:127.0.0.1"):
    """Returns the files of a new certificate and its key."""
    openssl = shutil.which("openssl") or pytest.skip("openssl is not installed")
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=t"
    files = "-keyout privkey.pem -out fullchain.pem"
    command = [openssl, *request.split(), *files.split(), "-addext", f"subjectAltName={name}"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem", folder / "privkey.pem"
