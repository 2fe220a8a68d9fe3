"""Takes a list that is pasted or uploaded, or that comes back from its preview."""

from dataclasses import astuple
from functools import cached_property
from typing import Any

from django import forms
from django.conf import settings
from django.core import signing
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.players.lists import files

SALT = "players.lists"


class ListForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("Paste or type the list"),
        help_text=gettext_lazy(
            "One name a line, or cells from a spreadsheet with their headings: "
            "Name, Club, Country, Seed, Rating. Write a pair as “Asha & Ben”."
        ),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "spellcheck": "false", "autocapitalize": "words"}),
    )
    file = forms.FileField(
        label=gettext_lazy("Or choose a spreadsheet or a CSV file"), required=False
    )
    #: The cells travel with the preview, so that nothing is kept until it is confirmed.
    packed = forms.CharField(required=False)

    sheets: list[files.Sheet]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        too_large = _("This file is over {size} KB. Copy its cells and paste them instead.")
        self.fields["file"].widget.attrs |= {
            "accept": ",".join(sorted(files.WORKBOOK_SUFFIXES | files.TEXT_SUFFIXES - {""})),
            "data-most": self.most - 2048,  # the rest of the form needs a little room
            "data-too-large": too_large.format(size=self.most // 1024 - 2),
        }

    @classmethod
    def of(cls, request: HttpRequest) -> "ListForm":
        return cls(request.POST, request.FILES) if request.method == "POST" else cls()

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.sheets = [sheet for sheet in self.read() if sheet.lines]
        except files.ListError as error:
            self.add_error("file" if self.cleaned_data["file"] else "text", str(error))
            return
        if not self.sheets:
            self.add_error("text", _("The list is empty. Paste some names, or choose a file."))
        elif len(self.repacked) > self.most // 2:
            self.add_error("text", _("There is too much here to preview. Bring it in by parts."))

    def read(self) -> list[files.Sheet]:
        if upload := self.cleaned_data["file"]:
            return files.sheets_of(upload.name, upload.read())
        if not self.cleaned_data["packed"]:
            return [files.split(self.cleaned_data["text"])]
        try:
            sheets = signing.loads(self.cleaned_data["packed"], salt=SALT)
        except signing.BadSignature as error:
            raise files.ListError(_("The preview is damaged. Give the list again.")) from error
        return [
            files.Sheet([files.Line(*line) for line in lines], *rest) for lines, *rest in sheets
        ]

    @cached_property
    def repacked(self) -> str:
        return pack(self.sheets)


def pack(sheets: list[files.Sheet]) -> str:
    return signing.dumps(list(map(astuple, sheets)), salt=SALT, compress=True)
