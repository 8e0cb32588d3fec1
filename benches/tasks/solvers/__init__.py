"""A script for each kind of task. It gets the request and nothing else, and cannot tell which view it is on."""

from . import apps, clicking, forms, records, widgets
from .view import SOLVERS, View

__all__ = ["SOLVERS", "View", "apps", "clicking", "forms", "records", "widgets"]
