"""The command `kibitz`. Every worker process imports this file, so it imports nothing at its top."""


def main() -> None:
    from bot.cli import app

    app(prog_name="kibitz")


if __name__ == "__main__":
    main()
