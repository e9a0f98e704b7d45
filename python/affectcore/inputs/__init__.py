"""What users hand over: recordings, manifests, events and labelled data sets."""
