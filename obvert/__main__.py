from obvert.cli import main

main(prog_name="obvert")
