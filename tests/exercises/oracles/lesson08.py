from sklearn.metrics import confusion_matrix
from sklearn.preprocessing import StandardScaler


def count_confusions(truth, predicted, classes):
    return confusion_matrix(truth, predicted, labels=range(classes))


def standardise(train, test):
    return StandardScaler().fit(train).transform(test)
