from . import c3d as c3d
from . import cfr as cfr
from . import curl as curl
from . import dekf as dekf
from . import elm as elm
from . import errors as errors
from . import metrics as metrics
from . import plot as plot
from . import storage as storage
from .analysis import Stream as Stream
from .analysis import analyze as analyze
from .annotations import write_boris as write_boris
from .annotations import write_elan as write_elan
from .errors import AnalysisError as AnalysisError
from .errors import InputError as InputError
from .errors import ModelError as ModelError
from .errors import SkippedWarning as SkippedWarning
from .evaluation import evaluate as evaluate
from .model import Model as Model
from .model import load_model as load_model
from .summaries import episodes as episodes
from .summaries import reliability as reliability
from .summaries import summarize as summarize
from .summaries import synchrony as synchrony
from .tables.dictionary import dictionary as dictionary
from .training import train as train

__version__: str
