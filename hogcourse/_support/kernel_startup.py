"""Run by each kernel that ``hogcourse lab`` starts, to explain the commonest error of a return.

A saved notebook shows its old results, so it looks as if its cells had been run already.
"""


def _explain_forgotten_names() -> None:
    import sys
    from difflib import get_close_matches

    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    if not shell:  # a plain Python in JupyterLab's terminal runs this file too
        return

    def after_cell(result: object) -> None:
        error = getattr(result, "error_in_exec", None)
        if type(error) is NameError:
            from IPython.display import Markdown, display

            advice = (
                f"**Run the cells above this one first.** `{error.name}` does not exist yet, and "
                "a notebook forgets all its names when it is shut down or restarted. Click this "
                "cell, choose **Run ▸ Run All Above Selected Cell**, and then run it again. "
                "If you have done that already, check the spelling."
            )
            if similar := get_close_matches(error.name or "", shell.user_ns, 1, cutoff=0.8):
                advice = (
                    f"**Check the spelling.** `{error.name}` does not exist, but `{similar[0]}` "
                    "does. If both names are right, run the cells above this one first."
                )
            display(Markdown(advice))

    shell.events.register("post_run_cell", after_cell)


if __name__ == "__main__":
    _explain_forgotten_names()
    del _explain_forgotten_names
