"""Build hook: compiles the skirmish command into a wheel, or copies its source into an sdist."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The binary is static, so one Linux wheel serves glibc and musl. Go sets the oldest macOS.
PLATFORMS = {
    "linux/amd64": "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}
GO_FOLDERS = ("agents", "cmd", "configs", "env", "rules", "training")
SDIST_MODULE = "go"
NOTICES = "THIRD_PARTY_NOTICES"


class GoHook(BuildHookInterface):
    """Set GOOS and GOARCH to build another platform's wheel."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        module = self.find_module()
        if self.target_name == "sdist":
            for path in sources(module):
                build_data["force_include"][str(path)] = f"{SDIST_MODULE}/{path.relative_to(module).as_posix()}"
            return

        target = "/".join(go(module, "env", "GOOS", "GOARCH").split())
        if target not in PLATFORMS:
            raise RuntimeError(f"skirmish-gym has no wheel for {target}, only for {', '.join(PLATFORMS)}")
        binary = Path(self.scratch.name, "skirmish.exe" if target.startswith("windows") else "skirmish")
        go(module, "build", "-trimpath", "-ldflags=-s -w", "-o", str(binary), "./cmd/skirmish")
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{PLATFORMS[target]}"
        build_data["shared_scripts"][str(binary)] = binary.name
        build_data["extra_metadata"][str(module / "LICENSE")] = "LICENSE"
        build_data["extra_metadata"][str(self.write_notices(module))] = NOTICES

    def write_notices(self, module: Path) -> Path:
        """Gathers the licences of what the program links. The tool runs here, whatever platform the wheel is for."""
        system, processor = go(module, "env", "GOHOSTOS", "GOHOSTARCH").split()
        tool = Path(self.scratch.name, "release.exe")
        go(module, "build", "-trimpath", "-o", str(tool), "./cmd/internal/release", GOOS=system, GOARCH=processor)
        subprocess.run([tool, "-notices", "./cmd/skirmish", "-out", self.scratch.name], cwd=module, check=True)
        return Path(self.scratch.name, NOTICES)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()

    def find_module(self) -> Path:
        root = Path(self.root).resolve()
        for module in (root / SDIST_MODULE, root.parent.parent):
            if (module / "cmd" / "skirmish").is_dir():
                return module
        raise RuntimeError(f"the Go source is missing: build {root} where it lies in the Skirmish repository")


def go(module: Path, *args: str, **variables: str) -> str:
    command = shutil.which("go")
    if command is None:
        raise RuntimeError("building skirmish-gym needs Go (https://go.dev/dl) on PATH; a built wheel does not")
    env = {**os.environ, "CGO_ENABLED": "0", **variables}
    return subprocess.run([command, *args], cwd=module, env=env, check=True, stdout=subprocess.PIPE, text=True).stdout


def sources(module: Path) -> list[Path]:
    """Returns what `go build` reads, embedded files included."""
    found = [module / name for name in ("go.mod", "go.sum", "LICENSE")]
    for top in GO_FOLDERS:
        for folder, folders, files in os.walk(module / top):
            folders[:] = [name for name in folders if name not in ("python", "testdata", "node_modules")]
            found += [Path(folder, name) for name in files if not name.endswith("_test.go")]
    return found
