"""The command `kibitz`. Every worker process imports this file, so it imports nothing at its top."""


def main() -> None:
    import gc

    from bot.cli import app

    try:
        app(prog_name="kibitz")
    finally:
        gc.freeze()  # spares the exit a last search for garbage, a tenth of a second


if __name__ == "__main__":
    main()
