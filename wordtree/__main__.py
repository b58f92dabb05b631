"""The program: `wordtree`, or `python -m wordtree`."""


def start() -> None:
    try:
        from wordtree.cli.main import run

        run()
    except KeyboardInterrupt:  # It came before `run` could take over, and so before any work.
        raise SystemExit(130) from None


if __name__ == "__main__":
    start()
