export interface Forecast {
  rainMillimetres: number;
  lowCelsius: number;
}

export class ForecastClient {
  constructor(private readonly get: (path: string) => Promise<Forecast>) {}

  today(): Promise<Forecast> {
    return this.get('/forecast/today');
  }
}
