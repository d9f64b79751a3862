"""Controls made from parameter declarations."""

import math
from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QLocale, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from asnviz.core.params import Declaration
from asnviz.gui import look


class NumberBox(QDoubleSpinBox):
    """Takes a point or a comma, and 1e-3. A value past a limit becomes the limit, where Qt would drop digits."""

    limited = Signal(str)

    def __init__(self, low: float, high: float, whole: bool, name: str) -> None:
        super().__init__(accessibleName=name, keyboardTracking=False)
        self._whole = whole
        self.setLocale(QLocale.c())
        self.setDecimals(0 if whole else 9)
        self.setRange(low, high)
        if not whole:
            self.setStepType(QAbstractSpinBox.StepType.AdaptiveDecimalStepType)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(6 * self.font().pixelSize(), super().sizeHint().height())  # not room for the largest value

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def number(self) -> float:
        self.interpretText()
        return round(self.value()) if self._whole else self.value()

    def textFromValue(self, value: float) -> str:
        return f"{value:.0f}" if self._whole else f"{value:.6g}"

    def _parsed(self, text: str) -> float:
        try:  # in a whole number a comma can only group thousands
            return float(text.replace("−", "-").replace(",", "" if self._whole else "."))
        except ValueError:
            return math.nan

    def valueFromText(self, text: str) -> float:
        if text == self.textFromValue(self.value()):
            return self.value()  # untouched, so keep the digits that are not shown
        typed = self._parsed(text)
        value = min(max(typed, self.minimum()), self.maximum())
        if value != typed:
            limits = f"{self.textFromValue(self.minimum())} to {self.textFromValue(self.maximum())}"
            self.limited.emit(f"{self.accessibleName()} runs from {limits}, so it is set to the nearest of those.")
        return value

    def validate(self, text: str, position: int) -> Any:
        state = QValidator.State
        if not set(text) <= set("0123456789.,eE+-−"):
            return state.Invalid, text, position
        return state.Intermediate if math.isnan(self._parsed(text)) else state.Acceptable, text, position

    def stepBy(self, steps: int) -> None:
        if self.value() == 0 and not self._whole:  # an adaptive step from zero would be a billionth
            self.setValue(steps * min((self.maximum() - self.minimum()) / 100, 0.1))
        else:
            super().stepBy(steps)


def scrolling(content: QWidget) -> QScrollArea:
    content.setObjectName("card")
    area = QScrollArea(widgetResizable=True, focusPolicy=Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    return area


class Form(QWidget):
    edited = Signal(str, object)  # a name and its new value
    limited = Signal(str)  # why a typed value was not taken as it is

    def __init__(self, declarations: Mapping[str, Declaration]) -> None:
        super().__init__()
        self.controls: dict[str, Any] = {}
        self._declarations = declarations
        layout = QFormLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setVerticalSpacing(4)
        layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        group = ""
        for name, declared in declarations.items():
            if not declared.control:
                continue
            if declared.group != group:
                group = declared.group
                layout.addRow(look.plain_label(group[0].upper() + group[1:], name="heading"))
            text = " ".join(filter(None, (declared.label, declared.symbol, "↻" * declared.restart)))
            limits = "" if declared.low is None else f" From {declared.low:g} to {declared.high:,.10g}."
            tip = f"<p>{declared.help}{limits}{' ↻ A change needs a restart.' * declared.restart}</p>"
            control = self.controls[name] = self._control(name, declared, text)
            control.setToolTip(tip)
            control.setAccessibleName(declared.label)
            control.setAccessibleDescription(declared.help)
            if declared.kind is bool:
                layout.addRow(control)
            else:
                label = look.plain_label(text)
                label.setToolTip(tip)
                layout.addRow(label, control)

    def _control(self, name: str, declared: Declaration, text: str) -> QWidget:
        if declared.kind is bool:
            box = QCheckBox(text)
            box.toggled.connect(lambda on: self.edited.emit(name, on))
            return box
        if declared.choices:
            choices = QComboBox()
            choices.addItems([look.spoken(choice) for choice in declared.choices])
            choices.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            choices.activated.connect(lambda index: self.edited.emit(name, declared.choices[index]))
            return choices
        assert declared.low is not None and declared.high is not None
        number = NumberBox(declared.low, declared.high, declared.kind is int, declared.label)
        number.valueChanged.connect(lambda value: self.edited.emit(name, declared.kind(value)))
        number.limited.connect(self.limited)
        return number

    def show_values(self, values: Mapping[str, Any]) -> None:
        for name, control in self.controls.items():
            with QSignalBlocker(control):
                if isinstance(control, QCheckBox):
                    control.setChecked(values[name])
                elif isinstance(control, QComboBox):
                    control.setCurrentIndex(self._declarations[name].choices.index(values[name]))
                elif control.value() != round(values[name], 9) and not control.lineEdit().isModified():
                    control.setValue(values[name])
